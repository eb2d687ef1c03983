// Statistics of the species, for which the nodes without links count too.
#pragma once

#include <array>
#include <vector>

#include "core/base/executor.h"
#include "core/index/survey.h"

namespace exchnet::index {

// Which rows and columns a subsample lists. A one-mode network goes by its rows' settings.
struct Listing {
  std::array<std::vector<int>, 2> stays;  // for each node, whether it is listed without a link
  std::array<Index, 2> most{};            // of any more, so many are drawn at random

  // In order. `values` are the subsample's link_values().
  std::array<std::vector<Index>, 2> nodes(const Survey& survey, const std::vector<double>& values,
                                          Stream& stream) const;
};

// lambda, F2 and G2 of the listed nodes. Unlike other statistics, it is for one thread at a time.
Statistic weight_moments(const Listing& listing, Executor& executor);

}  // namespace exchnet::index
