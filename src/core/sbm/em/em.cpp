#include "core/sbm/em/em.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/sbm/model/dyads.h"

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

std::vector<Parameters> first_parameters(const Problem& problem) {
  std::vector<Parameters> first;
  first.reserve(problem.ties.size());
  for (const Tie& tie : problem.ties) first.push_back({{}, {}, {}, tie.nuisance});
  return first;
}

Parameters parameters_from_sums(const Tie& tie, const std::vector<PairStatistics>& pairs,
                                const Nuisance& nuisance) {
  Parameters parameters{{}, {}, {}, nuisance};
  for (const PairStatistics& sums : pairs) {
    const double mean = tie.model.mean(sums, nuisance);
    parameters.levels.push_back(tie.model.values.visit([&](auto own) { return own.link(mean); }));
  }
  return parameters;
}

Em::Em(const Problem& problem, const Labels& labels, const Sizes& blocks,
       const std::vector<Parameters>& warm, Executor& executor)
    : problem_(problem),
      executor_(executor),
      row_loops_(choose_row_loops(executor.vectorised())),
      blocks_(blocks) {
  for (int set = 0; set < problem.set_count(); ++set) {
    sizes_.emplace_back(problem.sets[set], blocks[set]);
    std::vector<double>& entropies = entropies_.emplace_back(labels[set].size());
    std::transform(labels[set].begin(), labels[set].end(), entropies.begin(),
                   [&](int label) { return label == kUnknown ? std::log(blocks[set]) : 0; });
  }
  networks_.reserve(problem.relations.size());
  for (int index = 0; index < problem.relation_count(); ++index) {
    const Relation& relation = problem.relations[index];
    const Tie& tie = problem.tie_of(index);
    Memberships memberships(relation.shape, problem.labels_of(index, labels), tie.blocks(blocks));
    Tallies tallies = memberships.tally(relation, tie.roles, executor);
    networks_.push_back(
        {std::move(memberships), std::move(tallies), PairSums(tie.blocks(blocks)), nullptr});
  }
  for (int tie = 0; tie < problem.tie_count(); ++tie) {
    ties_.push_back({PairSums(problem.ties[tie].blocks(blocks)), warm[tie].nuisance, {}, nullptr});
  }
  sum_pairs();
  for (int tie = 0; tie < problem.tie_count(); ++tie) {
    if (!problem.ties[tie].has_closed_form()) start_levels(tie, warm[tie]);
  }
  maximise(true);
}

void Em::start_levels(int tie, const Parameters& warm) {
  const Tie& own = problem_.ties[tie];
  std::vector<LevelLikelihood*> likelihoods;
  for (const int index : own.relations) {
    const Relation& relation = problem_.relations[index];
    NetworkState& state = networks_[index];
    if (relation.dyads) {
      state.likelihood =
          std::make_unique<DyadLevels>(relation, state.memberships, state.pairs, executor_);
    } else {
      state.likelihood =
          std::make_unique<SumLevels>(relation, state.memberships, state.pairs, executor_);
    }
    likelihoods.push_back(state.likelihood.get());
  }
  ties_[tie].levels = std::make_unique<LevelModel>(problem_, own, std::move(likelihoods),
                                                   own.blocks(blocks_), warm);
}

// Every seat of a node has a copy of its memberships.
const double* Em::row_of(int set, Index node) const {
  const Seat& seat = *problem_.sets[set].seats_of(node).begin();
  return networks_[seat.relation].memberships.of(seat.side, seat.node);
}

Labels Em::likeliest() const {
  Labels labels;
  for (int set = 0; set < problem_.set_count(); ++set) {
    std::vector<int>& own = labels.emplace_back(problem_.sets[set].nodes);
    for (Index node = 0; node < problem_.sets[set].nodes; ++node) {
      const double* row = row_of(set, node);
      own[node] = static_cast<int>(std::max_element(row, row + blocks_[set]) - row);
    }
  }
  return labels;
}

std::vector<Parameters> Em::parameters() const {
  std::vector<Parameters> all;
  for (int index = 0; index < problem_.tie_count(); ++index) {
    const Tie& tie = problem_.ties[index];
    const TieState& state = ties_[index];
    all.push_back(state.levels ? state.levels->parameters()
                               : parameters_from_sums(tie, state.pairs.list(tie.blocks(blocks_)),
                                                      state.nuisance));
  }
  return all;
}

Problem Em::linearised() const {
  Problem working = problem_;
  const std::vector<Parameters> found = parameters();
  for (int index = 0; index < problem_.relation_count(); ++index) {
    Relation& relation = working.relations[index];
    relation.nuisance = found[problem_.placements[index].tie].nuisance;
    if (!networks_[index].likelihood) continue;
    relation.model.values.by_sums = relation.model.working = true;
    networks_[index].likelihood->linearise(relation);
  }
  for (Tie& tie : working.ties) tie.own_densities = false;
  working.pool();
  return working;
}

std::vector<double> Em::bound_shares() const {
  std::vector<double> shares(networks_.size(), 0.0);
  const std::vector<Parameters> found = parameters();
  for (int index = 0; index < problem_.relation_count(); ++index) {
    const int place = problem_.placements[index].tie;
    const Tie& tie = problem_.ties[place];
    const Nuisance& nuisance = found[place].nuisance;
    const NetworkState& state = networks_[index];
    shares[index] = problem_.relations[index].model.constant(nuisance) +
                    (state.likelihood ? state.likelihood->evaluate(nullptr) : 0);
    const std::vector<PairStatistics> own = state.pairs.list(tie.blocks(blocks_));
    const std::vector<PairStatistics> all = ties_[place].pairs.list(tie.blocks(blocks_));
    for (std::size_t pair = 0; pair < own.size(); ++pair) {
      const PairStatistics slopes = tie.model.slopes(all[pair], nuisance, kTrace);
      shares[index] += tie.shape.pair_weight() *
                       std::inner_product(slopes.begin(), slopes.end(), own[pair].begin(), 0.0);
    }
  }
  for (int set = 0; set < problem_.set_count(); ++set) {
    const NodeSet& nodes = problem_.sets[set];
    for (Index node = 0; node < nodes.nodes; ++node) {
      const int kind = nodes.class_of(node);
      const double among = nodes.cohorts.empty() ? nodes.nodes : nodes.cohorts[kind];
      double term = entropies_[set][node];
      for (int q = 0; q < blocks_[set]; ++q) {
        term += family::weighted_log(row_of(set, node)[q], sizes_[set].of(q, kind) / among);
      }
      const Seats seats = nodes.seats_of(node);
      for (const Seat& seat : seats) {
        shares[seat.relation] += term / static_cast<double>(seats.end() - seats.begin());
      }
    }
  }
  return shares;
}

void Em::sum_pairs() {
  for (NetworkState& state : networks_) {
    state.pairs = state.memberships.sum_pairs(state.tallies, executor_);
  }
  for (int tie = 0; tie < problem_.tie_count(); ++tie) {
    const std::vector<int>& relations = problem_.ties[tie].relations;
    ties_[tie].pairs = networks_[relations.front()].pairs;
    for (std::size_t k = 1; k < relations.size(); ++k) {
      ties_[tie].pairs.add(networks_[relations[k]].pairs);
    }
  }
}

// The pairs' sums must be current.
void Em::maximise(bool fully) {
  bound_ = 0;
  for (int index = 0; index < problem_.tie_count(); ++index) {
    const Tie& tie = problem_.ties[index];
    TieState& state = ties_[index];
    const double weight = tie.shape.pair_weight();
    const std::vector<PairStatistics> pairs = state.pairs.list(tie.blocks(blocks_));
    state.nuisance = tie.model.fit_nuisance(pairs, weight, state.nuisance);
    bound_ += state.levels ? state.levels->maximise(fully) : tie.model.constant(state.nuisance);
    for (const PairStatistics& sums : pairs) bound_ += weight * tie.model.fit(sums, state.nuisance);
  }
  for (int set = 0; set < problem_.set_count(); ++set) {
    const NodeSet& nodes = problem_.sets[set];
    BlockSizes& sizes = sizes_[set] = BlockSizes(nodes, blocks_[set]);
    for (Index node = 0; node < nodes.nodes; ++node) {
      const double* row = row_of(set, node);
      const int kind = nodes.class_of(node);
      for (int q = 0; q < blocks_[set]; ++q) sizes.add(q, kind, row[q]);
    }
    bound_ += sizes.fit() + std::accumulate(entropies_[set].begin(), entropies_[set].end(), 0.0);
  }
}

// The log of a node's probability of being in each block, but for a constant.
void Em::score_node(const Seats& seats, const double* priors, double* scores) {
  for (const Seat& seat : seats) {
    const NetworkState& state = networks_[seat.relation];
    state.tallies.read(seat.side, seat.node, state.memberships.of(seat.side, seat.node),
                       state.memberships.blocks()[1 - seat.side], neighbourhood_);
    ties_[seat.tie].scorer.score(row_loops_, seat.side, neighbourhood_, priors, scores);
    if (state.likelihood) {
      state.likelihood->add_scores(seat.side, seat.node, neighbourhood_, scores);
    }
    priors = scores;
  }
}

// Node by node, since updating a one-mode network all at once can lower the bound. True if any
// node changed.
bool Em::update_set(int set) {
  const NodeSet& nodes = problem_.sets[set];
  const int count = blocks_[set];
  const Offset width = padded(count);
  std::vector<double> scores(width);
  std::vector<double> change(width);
  std::vector<double> priors(nodes.classes * width);
  for (int kind = 0; kind < nodes.classes; ++kind) {
    for (int q = 0; q < count; ++q) {
      priors[kind * width + q] = std::log(sizes_[set].of(q, kind) + kTrace);
    }
  }
  bool changed = false;
  for (Index node = 0; node < nodes.nodes; ++node) {
    poll_at(executor_, node);
    if (!nodes.is_free(node)) continue;
    const Seats seats = nodes.seats_of(node);
    score_node(seats, &priors[nodes.class_of(node) * width], scores.data());
    row_loops_.softmax(scores.data(), count);
    const double* row = row_of(set, node);
    double largest = 0;
    for (int q = 0; q < count; ++q) {
      change[q] = scores[q] - row[q];
      largest = std::max(largest, std::abs(change[q]));
    }
    if (largest < kLeastChange) continue;
    entropies_[set][node] = entropy(scores.data(), count);
    for (const Seat& seat : seats) {
      NetworkState& state = networks_[seat.relation];
      double* own = state.memberships.of(seat.side, seat.node);
      for (int q = 0; q < width; q += kLanes) pack(own + q).lanes = pack(&scores[q]).lanes;
      state.tallies.shift(seat.side, seat.node, change.data());
    }
    changed = true;
  }
  return changed;
}

bool Em::update_memberships() {
  for (int index = 0; index < problem_.tie_count(); ++index) {
    const Tie& tie = problem_.ties[index];
    TieState& state = ties_[index];
    state.scorer.update(tie.shape, tie.model, tie.roles, state.pairs, tie.blocks(blocks_),
                        state.nuisance, kTrace);
  }
  bool changed = false;
  for (int set = 0; set < problem_.set_count(); ++set) {
    if (blocks_[set] > 1 && update_set(set)) changed = true;
  }
  return changed;
}

bool Em::converge(const EmOptions& options, std::vector<double>& trace) {
  trace.push_back(bound_);
  for (int iteration = 0; iteration < options.max_iterations; ++iteration) {
    executor_.poll();
    if (!update_memberships()) return true;
    const double before = bound_;
    sum_pairs();
    maximise(false);
    const bool settled = bound_ - before <= options.tolerance * (1 + std::abs(bound_));
    if (settled && !problem_.has_closed_form()) maximise(true);
    trace.push_back(bound_);
    if (settled) return true;
  }
  return false;
}

}  // namespace exchnet::sbm
