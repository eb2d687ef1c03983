// Plans: sums over distinct nodes, written as polynomials in the steps of one circuit.
#pragma once

#include <array>
#include <map>
#include <vector>

#include "core/base/executor.h"
#include "core/ustat/plan/circuit.h"

namespace exchnet::ustat {

// Each key lists steps whose totals are multiplied; its value is the coefficient.
using Polynomial = std::map<std::vector<int>, double>;

struct Expansion {
  Polynomial total;
  // A node's part is the sum over these steps of the step's value there, times the polynomial.
  std::map<int, Polynomial> by_node;
  bool rooted = false;       // only one node of the pattern is marked
  std::vector<int> factors;  // the base layers that a term multiplies, with repeats
};

struct Plan {
  // Each combination is a sum over distinct rows and distinct columns.
  Plan(const std::vector<Combination>& sums, LayerTable table, Anchoring anchoring,
       Executor& executor);
  Plan(const Plan&) = delete;
  Plan& operator=(const Plan&) = delete;

  bool has_cycles() const;

  LayerTable layers;
  Circuit circuit;
  std::vector<Expansion> expansions;
};

}  // namespace exchnet::ustat
