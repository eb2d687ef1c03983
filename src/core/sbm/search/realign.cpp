#include "core/sbm/search/realign.h"

#include <algorithm>

namespace exchnet::sbm {
namespace {

// What two blocks of one side become.
struct Exchange {
  int first = 0;
  int second = 0;
  int first_to = 0;
  int second_to = 0;

  int of(int block) const {
    return block == first ? first_to : (block == second ? second_to : block);
  }
};

using Renumbering = std::array<Exchange, 2>;  // of each side

// One network of a tie, with its own sums.
class Member {
 public:
  Member(Partition& partition, int relation)
      : partition_(partition),
        relation_(relation),
        placement_(partition.problem().placements[relation]),
        tie_(partition.problem().tie_of(relation)),
        blocks_(tie_.blocks(partition.blocks())),
        sums_(blocks_),
        change_(blocks_) {
    count();
  }

  // Makes the best of the changes that involve two blocks, and returns its gain.
  double improve(int side, int first, int second);

  void sample(Stream& stream, double temperature);

 private:
  void count();
  void apply(const Renumbering& renumbering);
  int favourite(int row) const;
  double label_gain(int side, const Exchange& exchange) const;
  double gain(const Renumbering& renumbering);

  Partition& partition_;
  int relation_;
  const Placement& placement_;
  const Tie& tie_;
  Blocks blocks_;
  PairSums sums_;
  PairSums change_;  // all 0 between calls
  NodeValues sizes_;
};

void Member::count() {
  sums_ = partition_.own_sums(relation_);
  for (int side = 0; side < tie_.shape.sides(); ++side) {
    sizes_[side].assign(blocks_[side], 0.0);
    const std::vector<int>& labels = partition_.labels()[tie_.set[side]];
    for (const Index node : placement_.members[side]) ++sizes_[side][labels[node]];
  }
}

// The column block with which a row block has its highest mean.
int Member::favourite(int row) const {
  const auto mean = [&](int column) {
    const PairStatistics& sums = sums_.at(0, row, column);
    return sums[kExposure] > family::kNone ? sums[kValue] / sums[kExposure] : -HUGE_VAL;
  };
  int best = 0;
  for (int column = 1; column < blocks_[1]; ++column) {
    if (mean(column) > mean(best)) best = column;
  }
  return best;
}

double Member::label_gain(int side, const Exchange& exchange) const {
  const auto leaving = [&](int block) {
    return exchange.of(block) == block ? 0 : sizes_[side][block];
  };
  const double net = leaving(exchange.first) - leaving(exchange.second);
  if (net == 0) return 0;
  const int from = net > 0 ? exchange.first : exchange.second;
  const int to = net > 0 ? exchange.second : exchange.first;
  const BlockSizes& sizes = partition_.sizes(tie_.set[side]);
  if (sizes.of(from) == std::abs(net)) return -HUGE_VAL;
  const int kind = partition_.problem().sets[tie_.set[side]].class_of(placement_.members[side][0]);
  return sizes.move_gain(kind, from, to, std::abs(net));
}

double Member::gain(const Renumbering& renumbering) {
  double total = 0;
  for (int side = 0; side < tie_.shape.sides(); ++side)
    total += label_gain(side, renumbering[side]);
  const Exchange& columns = renumbering[tie_.shape.side_of(1)];
  for (int q = 0; q < blocks_[0]; ++q) {
    const int row = renumbering[0].of(q);
    for (int l = 0; l < blocks_[1]; ++l) {
      const int column = columns.of(l);
      if (row == q && column == l) continue;
      for (const Role role : tie_.roles) {
        change_.at(0, q, l)[role] -= sums_.at(0, q, l)[role];
        change_.at(0, row, column)[role] += sums_.at(0, q, l)[role];
      }
    }
  }
  const PairFits& pairs = partition_.pairs(placement_.tie);
  for (int q = 0; q < blocks_[0]; ++q) {
    for (int l = 0; l < blocks_[1]; ++l) {
      PairStatistics& change = change_.at(0, q, l);
      if (change[kValue] == 0 && change[kExposure] == 0) continue;
      total += tie_.shape.pair_weight() * pairs.change_gain(q, l, change);
      change = {};
    }
  }
  return total;
}

double Member::improve(int side, int first, int second) {
  constexpr double kLeastGain = 1e-6;
  const int held = (sizes_[side][first] > 0 ? 1 : 0) + (sizes_[side][second] > 0 ? 1 : 0);
  if (held == 0) return 0;
  Renumbering best;
  double most = kLeastGain;
  const auto consider = [&](const Exchange& own, const Exchange& other) {
    Renumbering renumbering{other, other};
    renumbering[side] = own;
    const double found = gain(renumbering);
    if (found > most) best = renumbering;
    most = std::max(most, found);
  };
  const Exchange swap{first, second, second, first};
  consider(swap, {});
  if (held == 2 && !partition_.problem().sets[tie_.set[side]].cohorts.empty()) {
    consider({first, second, first, first}, {});
    consider({first, second, second, second}, {});
  }
  // Two modules are swapped on both sides at once.
  if (held == 2 && side == 0 && !tie_.shape.one_mode()) {
    const int a = favourite(first);
    const int b = favourite(second);
    if (a != b) consider(swap, {a, b, b, a});
  }
  if (most == kLeastGain) return 0;
  apply(best);
  count();
  return most;
}

void Member::apply(const Renumbering& renumbering) {
  for (int side = 0; side < tie_.shape.sides(); ++side) {
    std::vector<int> to(blocks_[side]);
    for (int block = 0; block < blocks_[side]; ++block) to[block] = renumbering[side].of(block);
    partition_.renumber(relation_, side, to);
  }
}

void Member::sample(Stream& stream, double temperature) {
  Renumbering swaps;
  for (int side = 0; side < tie_.shape.sides(); ++side) {
    const auto first = static_cast<int>(stream.below(blocks_[side]));
    const auto second = static_cast<int>(stream.below(blocks_[side]));
    swaps[side] = {first, second, second, first};
  }
  if (gain(swaps) > temperature * std::log(stream.uniform())) apply(swaps);
}

double realign_network(Partition& partition, int relation, const BlockPair* only) {
  const Tie& tie = partition.problem().tie_of(relation);
  Member member(partition, relation);
  double gain = 0;
  for (int side = 0; side < tie.shape.sides(); ++side) {
    if (only != nullptr) {
      if (only->set == tie.set[side]) gain += member.improve(side, only->first, only->second);
      continue;
    }
    for (int second = 1; second < partition.blocks()[tie.set[side]]; ++second) {
      for (int first = 0; first < second; ++first) gain += member.improve(side, first, second);
    }
  }
  return gain;
}

}  // namespace

double realign(Partition& partition, const BlockPair* only) {
  double gain = 0;
  for (const Tie& tie : partition.problem().ties) {
    if (tie.relations.size() == 1) continue;
    for (const int relation : tie.relations) {
      partition.poll();
      gain += realign_network(partition, relation, only);
    }
  }
  return gain;
}

void sample_alignment(Partition& partition, Stream& stream, double temperature) {
  for (const Tie& tie : partition.problem().ties) {
    if (tie.relations.size() == 1) continue;
    for (const int relation : tie.relations) {
      partition.poll();
      Member(partition, relation).sample(stream, temperature);
    }
  }
}

}  // namespace exchnet::sbm
