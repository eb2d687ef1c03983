// The engine: U-statistics of kernels that are sums of products of single-cell functions.
#pragma once

#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "core/base/executor.h"
#include "core/network/mask.h"
#include "core/ustat/plan/plan.h"
#include "core/ustat/run/cells.h"

namespace exchnet::ustat {

// A cell of the kernel's submatrix, and the base layer that is read there. All count from 0.
struct Factor {
  int row;
  int column;
  int layer;
};

struct Monomial {
  double coefficient;
  std::vector<Factor> factors;
};

// On a one-mode network the rows and the columns are the same distinct nodes, and no factor is on
// the diagonal.
struct Kernel {
  int rows = 0;
  int columns = 0;
  std::vector<Monomial> monomials;
  // A node, rows first, that every monomial touches. With it, a node's value is the count among the
  // submatrices that have the node in this place. Without, it is the estimate without the node.
  int root = kNone;
};

struct Specification {
  std::vector<Kernel> kernels;
  std::vector<bool> binary;  // for each base layer, whether it holds only 0 and 1
  bool by_node = true;
  bool exact_counts = false;  // counts are wanted to the last unit, not to a relative error
  NetworkType type = NetworkType::bipartite;
};

// A value is NaN where the network is too small or too little of it was observed, and infinite
// where it is past the range or the precision of the number types.
struct Statistics {
  std::vector<double> estimate;  // the mean of each kernel over the submatrices
  std::vector<double> count;     // that times the number of submatrices, with `exact_counts`
  std::vector<double> rows;      // rows x kernels, column-major
  std::vector<double> columns;   // empty for a one-mode network
};

// Plans are made on first use and kept, so keep the set for repeated calls. Not for two threads.
class KernelSet {
 public:
  explicit KernelSet(Specification specification);

  // With unobserved dyads, each monomial's sum is divided by the same sum over the mask.
  Statistics evaluate(const Cells& cells, const Mask& mask, Executor& executor);

 private:
  enum class Subject : std::uint8_t { values, observed_dyads, missing_dyads };
  struct Term {
    double coefficient;
    std::size_t pattern;
  };
  class Summed;
  class Combiner;

  Pattern pattern_of(const Kernel& kernel, const Monomial& monomial);
  const Plan& plan(Subject subject, Anchoring anchoring, Executor& executor);

  Specification specification_;
  LayerTable layers_;
  std::vector<std::vector<Term>> terms_;  // of each kernel
  std::vector<Pattern> patterns_;
  std::vector<Pattern> shapes_;  // patterns without their layers: what the mask is summed over
  std::vector<std::size_t> shape_of_;  // each pattern
  std::map<std::pair<Subject, Anchoring>, Plan> plans_;
};

}  // namespace exchnet::ustat
