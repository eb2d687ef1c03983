#include "core/sbm/search/partition.h"

#include <algorithm>
#include <cmath>

#include "core/sbm/search/realign.h"

namespace exchnet::sbm {
namespace {

// How many nodes early a node's sums are fetched, in a set too large for the cache.
constexpr std::size_t kAhead = 4;
constexpr Index kLeastFetched = 4096;

}  // namespace

Partition::Partition(const Problem& problem, const Solution& start, int spare, Executor& executor)
    : problem_(&problem),
      executor_(&executor),
      row_loops_(&choose_row_loops(executor.vectorised())),
      labels_(start.labels),
      blocks_(start.blocks),
      capacity_(blocks_),
      node_(problem.ties.size()) {
  for (int set = 0; set < problem.set_count(); ++set) {
    capacity_[set] += spare;
    sizes_.emplace_back(problem.sets[set], blocks_[set], labels_[set]);
  }
  for (int index = 0; index < problem.tie_count(); ++index) {
    const Tie& tie = problem.ties[index];
    pairs_.emplace_back(tie, tie.blocks(blocks_), tie.blocks(capacity_), start.nuisance[index]);
  }
  tallies_.reserve(problem.relations.size());
  for (int relation = 0; relation < problem.relation_count(); ++relation) {
    const Tie& tie = problem.tie_of(relation);
    const SideLabels labels = problem.labels_of(relation, labels_);
    const Tallies& tallies = tallies_.emplace_back(problem.relations[relation], tie.roles, labels,
                                                   tie.blocks(capacity_), executor);
    PairFits& pairs = pairs_[problem.placements[relation].tie];
    for (Index node = 0; node < static_cast<Index>(labels[0].size()); ++node) {
      poll_at(executor, node);
      tallies.read(0, node, labels[0][node], pairs.blocks()[1], node_[0]);
      pairs.add_row(labels[0][node], node_[0]);
    }
  }
}

PairSums Partition::own_sums(int relation) {
  const Tie& tie = problem_->tie_of(relation);
  const Blocks blocks = tie.blocks(blocks_);
  const std::vector<Index>& members = problem_->placements[relation].members[0];
  PairSums sums(blocks);
  for (Index node = 0; node < static_cast<Index>(members.size()); ++node) {
    const int label = labels_[tie.set[0]][members[node]];
    tallies_[relation].read(0, node, label, blocks[1], node_[0]);
    sums.add(0, label, blocks[1], tie.roles, node_[0], 0, 1);
  }
  return sums;
}

std::vector<Index> Partition::free_members(int set, int block) const {
  const NodeSet& nodes = problem_->sets[set];
  std::vector<Index> members;
  members.reserve(static_cast<std::size_t>(size(set, block)));
  for (Index node = 0; node < nodes.nodes; ++node) {
    if (labels_[set][node] == block && nodes.is_free(node)) members.push_back(node);
  }
  return members;
}

bool Partition::has_room(int more) const {
  for (int set = 0; set < problem_->set_count(); ++set) {
    if (room(set) < more) return false;
  }
  return true;
}

double Partition::score() const {
  double total = -problem_->penalty(blocks_, problem_->criterion);
  for (const PairFits& pairs : pairs_) total += pairs.total();
  for (const BlockSizes& sizes : sizes_) total += sizes.fit() - sizes.penalty();
  return total;
}

Solution Partition::solution() const {
  Solution solution{labels_, blocks_, {}, score()};
  for (const PairFits& pairs : pairs_) solution.nuisance.push_back(pairs.nuisance());
  return solution;
}

void Partition::prefetch(int set, Index node, bool moving) const {
  for (const Seat& seat : problem_->sets[set].seats_of(node)) {
    tallies_[seat.relation].prefetch(seat.side, seat.node, moving);
  }
}

void Partition::read(int set, Index node) {
  for (const Seat& seat : problem_->sets[set].seats_of(node)) {
    tallies_[seat.relation].read(seat.side, seat.node, labels_[set][node],
                                 pairs_[seat.tie].blocks()[1 - seat.side], node_[seat.tie]);
  }
}

// The node must be the one last read.
void Partition::move(int set, Index node, int to) {
  const NodeSet& nodes = problem_->sets[set];
  const int from = labels_[set][node];
  for (const Seat& seat : nodes.seats_of(node)) {
    pairs_[seat.tie].move(seat.side, from, to, node_[seat.tie]);
    tallies_[seat.relation].move(seat.side, seat.node, from, to);
  }
  sizes_[set].add(from, nodes.class_of(node), -1);
  sizes_[set].add(to, nodes.class_of(node), 1);
  labels_[set][node] = to;
}

// The exact change in the pairs' fits if the node, which was last read, were moved.
double Partition::pair_gain(int set, Index node, int to) const {
  double gain = 0;
  for (const Seat& seat : problem_->sets[set].seats_of(node)) {
    gain += pairs_[seat.tie].move_gain(seat.side, labels_[set][node], to, node_[seat.tie]);
  }
  return gain;
}

void Partition::resize(int set, int blocks) {
  blocks_[set] = blocks;
  sizes_[set].resize(blocks);
  for (const TieSide& at : problem_->sets[set].sides) {
    pairs_[at.tie].resize(problem_->ties[at.tie].blocks(blocks_));
  }
}

void Partition::split_off(int set, const std::vector<Index>& nodes) {
  const int block = blocks_[set];
  const bool large = problem_->sets[set].nodes >= kLeastFetched;
  resize(set, block + 1);
  for (std::size_t place = 0; place < nodes.size(); ++place) {
    poll_at(*executor_, static_cast<Offset>(place));
    if (large && place + kAhead < nodes.size()) prefetch(set, nodes[place + kAhead], true);
    read(set, nodes[place]);
    move(set, nodes[place], block);
  }
}

void Partition::adopt(const Solution& other) {
  for (int set = 0; set < problem_->set_count(); ++set) resize(set, other.blocks[set]);
  for (int set = 0; set < problem_->set_count(); ++set) {
    for (Index node = 0; node < problem_->sets[set].nodes; ++node) {
      poll_at(*executor_, node);
      if (labels_[set][node] == other.labels[set][node]) continue;
      read(set, node);
      move(set, node, other.labels[set][node]);
    }
  }
}

void Partition::renumber(int relation, int side, const std::vector<int>& to) {
  const Placement& placement = problem_->placements[relation];
  const int set = placement.set[side];
  for (const Index node : placement.members[side]) {
    poll_at(*executor_, node);
    if (to[labels_[set][node]] == labels_[set][node]) continue;
    read(set, node);
    move(set, node, to[labels_[set][node]]);
  }
}

void Partition::merge(int set, int first, int second) {
  const int last = --blocks_[set];
  for (const TieSide& at : problem_->sets[set].sides) {
    pairs_[at.tie].merge(at.side, first, second);
    for (const int relation : problem_->ties[at.tie].relations) {
      tallies_[relation].merge(at.side, first, second, last);
    }
  }
  sizes_[set].merge(first, second);
  for (int& label : labels_[set])
    label = label == second ? first : (label == last ? second : label);
}

double Partition::merge_gain(int set, int first, int second) const {
  double gain = sizes_[set].merge_gain(first, second);
  for (const TieSide& at : problem_->sets[set].sides) {
    gain += pairs_[at.tie].merge_gain(at.side, first, second);
  }
  return gain;
}

void Partition::prepare_scores(int set) {
  const NodeSet& nodes = problem_->sets[set];
  int parameters = 0;
  for (const TieSide& at : nodes.sides) {
    parameters += problem_->ties[at.tie].shape.views() * pairs_[at.tie].blocks()[1 - at.side];
  }
  const int width = padded(blocks_[set]);
  gains_.resize(width);
  slack_.resize(blocks_[set]);
  log_sizes_.assign(Offset{nodes.classes} * width, 0.0);
  for (int q = 0; q < blocks_[set]; ++q) {
    // Refitting a block's parameters to one more node gains about half this.
    slack_[q] = parameters / size(set, q);
    for (int kind = 0; kind < nodes.classes; ++kind) {
      log_sizes_[kind * width + q] = std::log(sizes_[set].of(q, kind) + 0.5);
    }
  }
}

bool Partition::can_move(int set, Index node) const {
  return problem_->sets[set].is_free(node) && size(set, labels_[set][node]) > 1;
}

// Sets gains_ to a hopeful guess at the gain of each move, from parameters that are held still.
void Partition::rough_gains(int set, Index node) {
  const NodeSet& nodes = problem_->sets[set];
  const int from = labels_[set][node];
  double* gains = gains_.data();
  const double* base = &log_sizes_[nodes.class_of(node) * gains_.size()];
  for (const Seat& seat : nodes.seats_of(node)) {
    const PairFits& pairs = pairs_[seat.tie];
    Neighbourhood& sums = node_[seat.tie];
    tallies_[seat.relation].read(seat.side, seat.node, from, pairs.blocks()[1 - seat.side], sums);
    pairs.scorer().score(*row_loops_, seat.side, sums, base, gains);
    base = gains;
  }
  const double stay = gains[from] - slack_[from];
  for (std::size_t q = 0; q < slack_.size(); ++q) gains[q] += slack_[q] - stay;
  gains[from] = -HUGE_VAL;
}

double Partition::improve(int set, const std::vector<Index>& nodes, std::vector<Index>* undecided) {
  constexpr double kLeastGain = 1e-6;
  constexpr double kClose = -2;
  constexpr int kMostTries = 2;
  const int blocks = blocks_[set];
  if (blocks == 1 || nodes.empty()) return 0;
  for (const TieSide& at : problem_->sets[set].sides) pairs_[at.tie].update_scorer();
  prepare_scores(set);
  const bool large = problem_->sets[set].nodes >= kLeastFetched;
  double total = 0;
  for (std::size_t place = 0; place < nodes.size(); ++place) {
    poll_at(*executor_, static_cast<Offset>(place));
    if (large && place + kAhead < nodes.size()) prefetch(set, nodes[place + kAhead], false);
    const Index node = nodes[place];
    if (!can_move(set, node)) continue;
    rough_gains(set, node);
    for (int tried = 0; tried < kMostTries; ++tried) {
      // The highest first, without a branch, since most nodes stop here.
      double top = gains_[0];
      for (int q = 1; q < blocks; ++q) top = std::max(top, gains_[q]);
      if (tried == 0 && top > kClose && undecided != nullptr) undecided->push_back(node);
      if (!(top > 0)) break;
      const auto to =
          static_cast<int>(std::find(gains_.begin(), gains_.end(), top) - gains_.begin());
      const int kind = problem_->sets[set].class_of(node);
      const double gain =
          pair_gain(set, node, to) + sizes_[set].move_gain(kind, labels_[set][node], to, 1);
      if (gain > kLeastGain) {
        move(set, node, to);
        total += gain;
        break;
      }
      gains_[to] = 0;
    }
  }
  return total;
}

// A sweep over all nodes, then sweeps over the undecided ones until they settle. True if the other
// nodes may now want to move.
bool Partition::improve_all(double settled) {
  constexpr int kMostSweeps = 8;
  constexpr double kUnsettling = 3;
  const int sets = problem_->set_count();
  std::vector<std::vector<Index>> undecided(sets);
  double gain = 0;
  for (int set = 0; set < sets; ++set) {
    const Index nodes = problem_->sets[set].nodes;
    undecided[set].reserve(nodes);
    gain += improve(set, all_nodes(nodes), &undecided[set]);
  }
  double total = gain;
  for (int sweep = 0; sweep < kMostSweeps && gain > settled; ++sweep) {
    gain = 0;
    for (int set = 0; set < sets; ++set) gain += improve(set, undecided[set]);
    total += gain;
  }
  return total > kUnsettling + 10 * settled;
}

// Returns the rise in the score.
double Partition::fit_nuisance() {
  double gain = 0;
  for (int tie = 0; tie < problem_->tie_count(); ++tie) {
    if (!problem_->ties[tie].model.has_nuisance()) continue;
    gain -= pairs_[tie].total();
    pairs_[tie].fit_nuisance();
    gain += pairs_[tie].total();
  }
  return gain;
}

void Partition::climb() {
  constexpr int kMostRounds = 12;
  // In a large network a few undecided nodes go on moving long after the blocks are clear.
  const double settled = 2e-4 * problem_->node_ends();
  for (int round = 1; round <= kMostRounds; ++round) {
    if (improve_all(settled) && round < kMostRounds) continue;
    const double gain = realign(*this);
    if (gain + fit_nuisance() <= 1 + settled) return;
  }
}

void Partition::sample(Stream& stream, double temperature, double prior) {
  const double hopeless = -8 * temperature;
  sample_alignment(*this, stream, temperature);
  for (PairFits& pairs : pairs_) pairs.update_scorer();
  for (int set = 0; set < problem_->set_count(); ++set) {
    if (blocks_[set] == 1) continue;
    const NodeSet& nodes = problem_->sets[set];
    // A network's own proportions rest on few nodes, and may lack a block.
    const double added = nodes.cohorts.empty() ? prior : std::min(prior, 1.0);
    prepare_scores(set);
    for (Index node = 0; node < nodes.nodes; ++node) {
      poll_at(*executor_, node);
      if (!can_move(set, node)) continue;
      rough_gains(set, node);
      const int from = labels_[set][node];
      const int kind = nodes.class_of(node);
      // Each candidate replaces the choice so far with its share of the weight so far.
      double weights = 1;
      int chosen = from;
      for (int to = 0; to < blocks_[set]; ++to) {
        if (!(gains_[to] > hopeless)) continue;
        const double odds =
            (sizes_[set].of(to, kind) + added) / (sizes_[set].of(from, kind) - 1 + added);
        const double weight =
            odds * std::exp(std::min(pair_gain(set, node, to) / temperature, 300.0));
        weights += weight;
        if (stream.uniform() * weights < weight) chosen = to;
      }
      if (chosen != from) move(set, node, chosen);
    }
  }
}

}  // namespace exchnet::sbm
