// Whole networks, dense or sparse, from the means of their dyads.
#pragma once

#include <cstdint>
#include <vector>

#include "core/base/executor.h"
#include "core/base/types.h"
#include "core/network/sparse.h"
#include "core/simulate/values.h"

namespace exchnet::simulate {

// The nodes of one side: a block (from 0) and a non-negative weight for each.
struct NodeBlocks {
  std::vector<Index> block;
  std::vector<double> weight;
  Index blocks = 1;

  Index size() const { return static_cast<Index>(block.size()); }
};

// Dyad (i, j) has the mean rows.weight[i] * columns.weight[j] * means(block of i, block of j).
// This covers the expected-degree model (one block) and block models, degree-corrected or not.
struct BlockModel {
  NodeBlocks rows;
  NodeBlocks columns;
  std::vector<double> means;  // Column-major, rows.blocks x columns.blocks.
  Distribution distribution;
  bool one_mode = false;   // The diagonal is 0.
  bool symmetric = false;  // Each unordered pair is drawn once.

  const double* means_of_column(Index column) const {
    return &means[static_cast<std::size_t>(columns.block[column]) * rows.blocks];
  }
};

// Fill a column-major matrix. The caller makes sure that the values fit its type.
void draw_dense(const BlockModel& model, std::uint64_t key, Executor& executor, int* values);
void draw_dense(const BlockModel& model, std::uint64_t key, Executor& executor, double* values);

// For counts. Takes time proportional to links + columns x row blocks, after sorting the rows.
SparseMatrix draw_sparse(const BlockModel& model, std::uint64_t key, Executor& executor);

// Overwrites each mean with a value. Below 1, `chance` is that of Distribution::draw_screened().
// `trials` is null, or holds each dyad's own.
void draw_in_place(const Distribution& distribution, double chance, const int* trials,
                   std::uint64_t key, Executor& executor, double* means, Offset count);

}  // namespace exchnet::simulate
