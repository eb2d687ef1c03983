// What the intervals need from the core: draws of the labels, and a sample of the dyads.
#pragma once

#include "core/sbm/em/em.h"

namespace exchnet::sbm {

// The estimates that one draw of the labels would give if it were known to be right.
struct LabelDraw {
  Parameters parameters;
  std::vector<PairStatistics> pairs;
  Labels labels;
};

// Gibbs sampling from `start`. Each draw's blocks are renumbered to match those of the start.
// A larger network gets fewer draws.
std::vector<LabelDraw> draw_labels(const Model& model, const Solution& start, std::uint64_t key,
                                   Executor& executor);

// An undirected dyad comes once; a directed one has the value of its reverse, or NaN.
struct DyadSample {
  std::vector<Index> row, column;
  std::vector<double> value, reverse, weight;
};

// All observed dyads if there are at most `limit`. Otherwise about that many links and as many
// zeros, at random in the `given` order, weighted to stand for the rest.
DyadSample sample_dyads(const Network& network, const NodeOrder& given, double limit,
                        std::uint64_t key, Executor& executor);

}  // namespace exchnet::sbm
