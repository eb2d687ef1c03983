// Modules that maximise modularity: Barber's, or that of Leicht and Newman in a one-mode web.
#pragma once

#include <array>
#include <vector>

#include "core/base/executor.h"
#include "core/index/survey.h"

namespace exchnet::index {

// The module of each row and column of a survey, from 0; -1 for a node without links.
using ModuleLabels = std::array<std::vector<Index>, 2>;

struct Modules {
  ModuleLabels label;
  Index count = 0;  // they are numbered by weight, the heaviest first
  double modularity = 0;
};

struct ModuleSearch {
  int starts = 1;
  int kicks = 0;                        // tries, after each start, to leave its local optimum
  const ModuleLabels* start = nullptr;  // of a web that holds this one; null for single nodes

  // For the result that is reported, and for each of many resamples. Both shrink on large webs.
  static ModuleSearch thorough(Index links);
  static ModuleSearch quick(Index links, const ModuleLabels* start = nullptr);
};

Modules find_modules(const Survey& survey, const Web& web, const ModuleSearch& search,
                     Stream& stream, Executor& executor);

}  // namespace exchnet::index
