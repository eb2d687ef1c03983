#include "core/sbm/search/partition.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace exchnet::sbm {
namespace {

constexpr double kStale = std::numeric_limits<double>::quiet_NaN();

// With this many imagined links, the slope at an empty pair is about the true cost of a first link.
constexpr double kSearchPrior = 0.4;

// How many nodes early a node's sums are fetched.
constexpr std::size_t kAhead = 4;

Blocks with_room(const Blocks& blocks, int spare) { return {blocks[0] + spare, blocks[1] + spare}; }

}  // namespace

double label_fit(const ClassSizes& sizes, Index nodes) {
  double total = -x_log_x(nodes);
  for (const auto& size : sizes) total += x_log_x(size[0]) + x_log_x(size[1]);
  return total;
}

Partition::Partition(const Problem& problem, const Solution& start, int spare, Executor& executor)
    : problem_(&problem),
      executor_(&executor),
      row_loops_(&choose_row_loops(executor.vectorised())),
      labels_(start.labels),
      blocks_(start.blocks),
      capacity_(with_room(blocks_, spare)),
      nuisance_(start.nuisance),
      tallies_(problem, problem.model.roles(), labels_, capacity_, executor),
      pairs_(capacity_),
      fits_(Offset{capacity_[0]} * capacity_[1], kStale) {
  for (int side = 0; side < problem.shape.sides(); ++side) {
    sizes_[side].resize(blocks_[side]);
    for (Index node = 0; node < problem.shape.nodes[side]; ++node) {
      ++sizes_[side][labels_[side][node]][problem.class_of(side, node)];
    }
  }
  for (Index node = 0; node < problem.shape.nodes[0]; ++node) {
    poll_at(executor, node);
    read(0, node);
    pairs_.add(0, labels_[0][node], blocks_[1], tallies_.roles(), node_, 0, 1);
  }
}

std::vector<Index> Partition::free_members(int side, int block) const {
  std::vector<Index> members;
  for (Index node = 0; node < problem_->shape.nodes[side]; ++node) {
    if (labels_[side][node] == block && problem_->is_free(side, node)) members.push_back(node);
  }
  return members;
}

double Partition::cached_fit(int end, int own, int far) const {
  double& cached = fits_[pairs_.place(end, own, far)];
  if (std::isnan(cached)) cached = fit(pairs_.at(end, own, far));
  return cached;
}

double Partition::score() const {
  const Shape& shape = problem_->shape;
  double total = problem_->model.constant(nuisance_) - problem_->penalty(blocks_);
  for (int q = 0; q < blocks_[0]; ++q) {
    for (int l = 0; l < blocks_[1]; ++l) total += shape.pair_weight() * cached_fit(0, q, l);
  }
  for (int side = 0; side < shape.sides(); ++side)
    total += label_fit(sizes_[side], shape.nodes[side]);
  return total;
}

void Partition::read(int side, Index node) {
  tallies_.read(side, node, labels_[side][node], blocks_[1 - side], node_);
}

// The node must be the one last read.
void Partition::move(int side, Index node, int to) {
  const Shape& shape = problem_->shape;
  const int from = labels_[side][node];
  for (int end = 0; end < 2; ++end) {
    if (shape.side_of(end) != side) continue;
    const int first_line = shape.undirected() ? 0 : (end - side) * tallies_.role_count();
    pairs_.add(end, from, blocks_[1 - end], tallies_.roles(), node_, first_line, -1);
    pairs_.add(end, to, blocks_[1 - end], tallies_.roles(), node_, first_line, 1);
    for (int far = 0; far < blocks_[1 - end]; ++far) {
      fits_[pairs_.place(end, from, far)] = fits_[pairs_.place(end, to, far)] = kStale;
    }
  }
  tallies_.move(side, node, from, to);
  const int kind = problem_->class_of(side, node);
  --sizes_[side][from][kind];
  ++sizes_[side][to][kind];
  labels_[side][node] = to;
}

void Partition::split_off(int side, const std::vector<Index>& nodes) {
  const int block = blocks_[side];
  blocks_ = problem_->shape.resized(blocks_, side, 1);
  sizes_[side].push_back({});
  for (std::size_t place = 0; place < nodes.size(); ++place) {
    poll_at(*executor_, static_cast<Offset>(place));
    if (place + kAhead < nodes.size()) tallies_.prefetch(side, nodes[place + kAhead], true);
    read(side, nodes[place]);
    move(side, nodes[place], block);
  }
}

void Partition::adopt(const Solution& other) {
  for (int side = 0; side < problem_->shape.sides(); ++side)
    sizes_[side].resize(other.blocks[side]);
  blocks_ = other.blocks;
  for (int side = 0; side < problem_->shape.sides(); ++side) {
    for (Index node = 0; node < problem_->shape.nodes[side]; ++node) {
      poll_at(*executor_, node);
      if (labels_[side][node] == other.labels[side][node]) continue;
      read(side, node);
      move(side, node, other.labels[side][node]);
    }
  }
}

void Partition::merge(int side, int first, int second) {
  const int last = blocks_[side] - 1;
  tallies_.merge(side, first, second, last);
  for (int end = 0; end < 2; ++end) {
    if (problem_->shape.side_of(end) == side)
      pairs_.merge(end, first, second, last, blocks_[1 - end]);
  }
  std::fill(fits_.begin(), fits_.end(), kStale);
  for (int kind = 0; kind < 2; ++kind) sizes_[side][first][kind] += sizes_[side][second][kind];
  sizes_[side][second] = sizes_[side][last];
  sizes_[side].pop_back();
  for (int& label : labels_[side])
    label = label == second ? first : (label == last ? second : label);
  blocks_ = problem_->shape.resized(blocks_, side, -1);
}

// The exact change in the pairs' fits if the node last read were moved.
double Partition::pair_gain(int side, int from, int to) const {
  const Shape& shape = problem_->shape;
  const std::vector<Role>& roles = tallies_.roles();
  const int count = tallies_.role_count();
  const auto plus = [&](PairStatistics sums, double sign, int view, int far) {
    for (int k = 0; k < count; ++k) sums[roles[k]] += sign * node_.line(view * count + k)[far];
    return sums;
  };
  double gain = 0;
  for (int view = 0; view < shape.views(); ++view) {
    const int end = side + view;
    for (int far = 0; far < blocks_[1 - end]; ++far) {
      if (shape.one_mode() && (far == from || far == to)) continue;
      gain += fit(plus(pairs_.at(end, from, far), -1, view, far)) - cached_fit(end, from, far) +
              fit(plus(pairs_.at(end, to, far), 1, view, far)) - cached_fit(end, to, far);
    }
  }
  if (!shape.one_mode()) return gain;
  // The four pairs among the two blocks change at both ends.
  for (const int q : {from, to}) {
    for (const int l : {from, to}) {
      const PairStatistics sent = plus(pairs_.at(0, q, l), q == to ? 1 : -1, 0, l);
      const PairStatistics both = plus(sent, l == to ? 1 : -1, shape.views() - 1, q);
      gain += shape.pair_weight() * (fit(both) - cached_fit(0, q, l));
    }
  }
  return gain;
}

double Partition::merge_gain(int side, int first, int second) const {
  const Shape& shape = problem_->shape;
  double gain = 0;
  for (int end = side; end < side + shape.views(); ++end) {
    for (int far = 0; far < blocks_[1 - end]; ++far) {
      if (shape.one_mode() && (far == first || far == second)) continue;
      gain += fit(pairs_.at(end, first, far) + pairs_.at(end, second, far)) -
              cached_fit(end, first, far) - cached_fit(end, second, far);
    }
  }
  if (shape.one_mode()) {
    PairStatistics inside{};
    for (const int q : {first, second}) {
      for (const int l : {first, second}) {
        inside = inside + pairs_.at(0, q, l);
        gain -= shape.pair_weight() * cached_fit(0, q, l);
      }
    }
    gain += shape.pair_weight() * fit(inside);
  }
  for (int kind = 0; kind < 2; ++kind) {
    const double size = sizes_[side][first][kind];
    gain -= family::share_fit(size, size + sizes_[side][second][kind]);
  }
  return gain;
}

void Partition::prepare_scores() {
  const Shape& shape = problem_->shape;
  scorer_.update(*problem_, tallies_.roles(), pairs_, blocks_, nuisance_, kSearchPrior);
  const int classes = problem_->node_classes;
  for (int side = 0; side < shape.sides(); ++side) {
    slack_[side].resize(blocks_[side]);
    for (int kind = 0; kind < classes; ++kind)
      log_sizes_[side][kind].assign(padded(blocks_[side]), 0);
    for (int q = 0; q < blocks_[side]; ++q) {
      // Refitting a block's parameters to one more node gains about half this.
      slack_[side][q] = shape.views() * blocks_[1 - side] / size(side, q);
      for (int kind = 0; kind < classes; ++kind) {
        log_sizes_[side][kind][q] = std::log(sizes_[side][q][kind] + 0.5);
      }
    }
  }
}

bool Partition::can_move(int side, Index node) const {
  return blocks_[side] > 1 && problem_->is_free(side, node) && size(side, labels_[side][node]) > 1;
}

// Sets gains_ to a hopeful guess at the gain of each move, from parameters that are held still.
void Partition::rough_gains(int side, Index node) {
  read(side, node);
  const std::vector<double>& priors = log_sizes_[side][problem_->class_of(side, node)];
  gains_.resize(priors.size());
  scorer_.score(*row_loops_, side, node_, priors.data(), gains_.data());
  const int from = labels_[side][node];
  const double stay = gains_[from] - slack_[side][from];
  for (int q = 0; q < blocks_[side]; ++q) gains_[q] += slack_[side][q] - stay;
  gains_[from] = -HUGE_VAL;
}

double Partition::improve(int side, const std::vector<Index>& nodes,
                          std::vector<Index>* undecided) {
  constexpr double kLeastGain = 1e-6;
  constexpr double kClose = -2;
  constexpr int kMostTries = 2;
  if (blocks_[side] == 1 || nodes.empty()) return 0;
  prepare_scores();
  double total = 0;
  for (std::size_t place = 0; place < nodes.size(); ++place) {
    poll_at(*executor_, static_cast<Offset>(place));
    if (place + kAhead < nodes.size()) tallies_.prefetch(side, nodes[place + kAhead], false);
    const Index node = nodes[place];
    if (!can_move(side, node)) continue;
    rough_gains(side, node);
    const int from = labels_[side][node];
    const int kind = problem_->class_of(side, node);
    for (int tried = 0; tried < kMostTries; ++tried) {
      // The highest first, without a branch, since most nodes stop here.
      double top = gains_[0];
      for (int q = 1; q < blocks_[side]; ++q) top = std::max(top, gains_[q]);
      if (tried == 0 && top > kClose && undecided != nullptr) undecided->push_back(node);
      if (!(top > 0)) break;
      const auto to =
          static_cast<int>(std::find(gains_.begin(), gains_.end(), top) - gains_.begin());
      const double leaving = sizes_[side][from][kind];
      const double joining = sizes_[side][to][kind];
      const double gain = pair_gain(side, from, to) + x_log_x(leaving - 1) - x_log_x(leaving) +
                          x_log_x(joining + 1) - x_log_x(joining);
      if (gain > kLeastGain) {
        move(side, node, to);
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
  const Shape& shape = problem_->shape;
  std::array<std::vector<Index>, 2> undecided;
  double gain = 0;
  for (int side = 0; side < shape.sides(); ++side) {
    gain += improve(side, all_nodes(shape.nodes[side]), &undecided[side]);
  }
  double total = gain;
  for (int sweep = 0; sweep < kMostSweeps && gain > settled; ++sweep) {
    gain = 0;
    for (int side = 0; side < shape.sides(); ++side) gain += improve(side, undecided[side]);
    total += gain;
  }
  return total > kUnsettling + 10 * settled;
}

void Partition::climb() {
  constexpr int kMostRounds = 12;
  const Shape& shape = problem_->shape;
  // In a large network a few undecided nodes go on moving long after the blocks are clear.
  const double settled = 2e-4 * (shape.nodes[0] + shape.nodes[1]);
  for (int round = 0; round < kMostRounds; ++round) {
    bool unsettled = improve_all(settled);
    if (problem_->model.has_nuisance() && (!unsettled || round + 1 == kMostRounds)) {
      const double before = score();
      nuisance_ =
          problem_->model.fit_nuisance(pairs_.list(blocks_), shape.pair_weight(), nuisance_);
      std::fill(fits_.begin(), fits_.end(), kStale);
      unsettled = score() - before > 1 + settled;
    }
    if (!unsettled) return;
  }
}

void Partition::sample(Stream& stream, double temperature, double prior) {
  const double hopeless = -8 * temperature;
  prepare_scores();
  for (int side = 0; side < problem_->shape.sides(); ++side) {
    for (Index node = 0; node < problem_->shape.nodes[side]; ++node) {
      poll_at(*executor_, node);
      if (!can_move(side, node)) continue;
      rough_gains(side, node);
      const int from = labels_[side][node];
      const int kind = problem_->class_of(side, node);
      // Each candidate replaces the choice so far with its share of the weight so far.
      double weights = 1;
      int chosen = from;
      for (int to = 0; to < blocks_[side]; ++to) {
        if (!(gains_[to] > hopeless)) continue;
        const double odds =
            (sizes_[side][to][kind] + prior) / (sizes_[side][from][kind] - 1 + prior);
        const double weight =
            odds * std::exp(std::min(pair_gain(side, from, to) / temperature, 300.0));
        weights += weight;
        if (stream.uniform() * weights < weight) chosen = to;
      }
      if (chosen != from) move(side, node, chosen);
    }
  }
}

}  // namespace exchnet::sbm
