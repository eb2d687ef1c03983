// Block models: from the list that sbm_problem() makes in R to the core's problem.
#pragma once

#include "bind_common.h"
#include "core/sbm/search/partition.h"

namespace exchnet::bind {

constexpr std::array kSides{"rows", "columns"};

// The rows and the columns in their order, from 1; NULL for the network's own.
sbm::NodeOrder read_order(SEXP given, const Network& network);

// Throws unless they are `count` doubles.
const double* read_numbers(SEXP values, Offset count);

// In R, labels come as a list with the rows and the columns of each network, in its own order.
struct BoundProblem {
  explicit BoundProblem(const Rcpp::List& given);

  // Every node must have a label.
  sbm::Solution read_solution(const Rcpp::List& labels) const;

  // One side's labels, from 1.
  std::vector<int> write_side(const sbm::Labels& labels, int relation, int side) const;

  std::vector<sbm::NodeOrder> orders;  // of each relation
  sbm::Problem problem;
};

}  // namespace exchnet::bind
