#include "core/sbm/em/em.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace exchnet::sbm {
namespace {

// Keeps the slopes of a block pair with no links finite.
constexpr double kTrace = 1e-10;

// A node that would change by less is left alone, which spares its partners.
constexpr double kLeastChange = 1e-6;

double entropy(const double* probabilities, int count) {
  double total = 0;
  for (int q = 0; q < count; ++q) {
    if (probabilities[q] > 0 && probabilities[q] < 1) {
      total -= probabilities[q] * std::log(probabilities[q]);
    }
  }
  return total;
}

}  // namespace

Parameters parameters_from_sums(const Problem& problem, const std::vector<PairStatistics>& pairs,
                                const Nuisance& nuisance) {
  Parameters parameters{{}, {}, nuisance};
  for (const PairStatistics& sums : pairs) {
    const double mean = problem.model.mean(sums, nuisance);
    parameters.levels.push_back(
        problem.model.values.visit([&](auto own) { return own.link(mean); }));
  }
  return parameters;
}

Em::Em(const Model& model, const Labels& labels, const Blocks& blocks, const Parameters& warm,
       Executor& executor)
    : problem_(model.problem),
      executor_(executor),
      memberships_(problem_.shape, labels, blocks),
      tallies_(memberships_.tally(problem_, problem_.model.roles(), executor)),
      pairs_(blocks),
      nuisance_(warm.nuisance) {
  for (int side = 0; side < problem_.shape.sides(); ++side) {
    for (const int label : labels[side]) {
      entropies_[side].push_back(label == kUnknown ? std::log(blocks[side]) : 0);
    }
  }
  if (model.dyads != nullptr) {
    if (model.dyads->only_links) pairs_ = memberships_.sum_pairs(tallies_, executor);
    dyad_model_ =
        std::make_unique<DyadModel>(problem_, *model.dyads, memberships_, pairs_, warm, executor);
  }
  maximise(true);
}

Parameters Em::parameters() const {
  if (dyad_model_) return dyad_model_->parameters();
  return parameters_from_sums(problem_, pairs_.list(memberships_.blocks()), nuisance_);
}

void Em::maximise(bool fully) {
  const Shape& shape = problem_.shape;
  const PairModel& model = problem_.model;
  const Blocks& blocks = memberships_.blocks();
  pairs_ = memberships_.sum_pairs(tallies_, executor_);
  const std::vector<PairStatistics> pairs = pairs_.list(blocks);
  nuisance_ = model.fit_nuisance(pairs, shape.pair_weight(), nuisance_);
  bound_ = dyad_model_ ? dyad_model_->maximise(fully) : model.constant(nuisance_);
  for (const PairStatistics& sums : pairs)
    bound_ += shape.pair_weight() * model.fit(sums, nuisance_);
  for (int side = 0; side < shape.sides(); ++side) {
    sizes_[side].assign(blocks[side], {});
    for (Index node = 0; node < shape.nodes[side]; ++node) {
      const double* row = memberships_.of(side, node);
      const int kind = problem_.class_of(side, node);
      for (int q = 0; q < blocks[side]; ++q) sizes_[side][q][kind] += row[q];
    }
    bound_ += label_fit(sizes_[side], shape.nodes[side]) +
              std::accumulate(entropies_[side].begin(), entropies_[side].end(), 0.0);
  }
}

// Node by node, since updating a one-mode network all at once can lower the bound. True if any
// node changed.
bool Em::update_memberships() {
  const Blocks& blocks = memberships_.blocks();
  const RowLoops& row_loops = choose_row_loops(executor_.vectorised());
  Scorer scorer;
  scorer.update(problem_, tallies_.roles(), pairs_, blocks, nuisance_, kTrace);
  Neighbourhood neighbourhood;
  bool changed = false;
  for (int side = 0; side < problem_.shape.sides(); ++side) {
    const int count = blocks[side];
    std::vector<double> scores(padded(count));
    std::vector<double> change(padded(count));
    NodeValues priors{scores, scores};
    for (int q = 0; q < count; ++q) {
      for (int kind = 0; kind < 2; ++kind)
        priors[kind][q] = std::log(sizes_[side][q][kind] + kTrace);
    }
    for (Index node = 0; count > 1 && node < problem_.shape.nodes[side]; ++node) {
      poll_at(executor_, node);
      if (!problem_.is_free(side, node)) continue;
      double* row = memberships_.of(side, node);
      tallies_.read(side, node, row, blocks[1 - side], neighbourhood);
      scorer.score(row_loops, side, neighbourhood, priors[problem_.class_of(side, node)].data(),
                   scores.data());
      if (dyad_model_) {
        dyad_model_->add_scores(side, node, scores.data());
        dyad_model_->add_zero_scores(side, neighbourhood, tallies_.role_count(), scores.data());
      }
      row_loops.softmax(scores.data(), count);
      double largest = 0;
      for (int q = 0; q < count; ++q) {
        change[q] = scores[q] - row[q];
        largest = std::max(largest, std::abs(change[q]));
      }
      if (largest < kLeastChange) continue;
      for (int q = 0; q < count; ++q) row[q] = scores[q];
      entropies_[side][node] = entropy(row, count);
      tallies_.shift(side, node, change.data());
      changed = true;
    }
  }
  return changed;
}

bool Em::converge(const EmOptions& options, std::vector<double>& trace) {
  trace.push_back(bound_);
  for (int iteration = 0; iteration < options.max_iterations; ++iteration) {
    executor_.poll();
    if (!update_memberships()) return true;
    const double before = bound_;
    maximise(false);
    const bool settled = bound_ - before <= options.tolerance * (1 + std::abs(bound_));
    if (settled && dyad_model_) maximise(true);
    trace.push_back(bound_);
    if (settled) return true;
  }
  return false;
}

}  // namespace exchnet::sbm
