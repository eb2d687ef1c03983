// Indices of a one-mode web that rest on mutual ties and triangles.
#pragma once

#include <vector>

#include "core/base/executor.h"
#include "core/index/survey.h"

namespace exchnet::index {

// The nodes with their links either way. The values of a mutual tie are added.
Guild ties_of(const Survey& survey, const Web& web);

// The share of the links that are returned, among those whose return could have been seen.
double reciprocity(const Survey& survey, const Web& web);

// For each node, the pairs of its partners, and those of them that are partners too.
struct Wedges {
  std::vector<double> all;
  std::vector<double> closed;
};
Wedges count_wedges(const Guild& ties, Executor& executor);

}  // namespace exchnet::index
