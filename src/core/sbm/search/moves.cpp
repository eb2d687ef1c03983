#include "core/sbm/search/moves.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/sbm/search/realign.h"
#include "core/sbm/search/residuals.h"

namespace exchnet::sbm {
namespace {

// The nodes with a positive value; if that is all or none, a random one.
std::vector<Index> upper_part(const std::vector<Index>& nodes, const std::vector<double>& u,
                              Stream& stream) {
  std::vector<Index> part;
  for (std::size_t place = 0; place < nodes.size(); ++place) {
    if (u[place] > 0) part.push_back(nodes[place]);
  }
  if (!part.empty() && part.size() < nodes.size()) return part;
  return {nodes[stream.below(static_cast<Offset>(nodes.size()))]};
}

// A number for each of the block's `count` nodes, whose sign is its half.
std::vector<double> find_halves(Residuals& residuals, const Split& split, std::size_t count,
                                Stream& stream, Executor& executor) {
  std::vector<double> u(count, 0.0);
  if (split.cut == Cut::totals) {
    residuals.choose_partners(stream);
    residuals.to_nodes(u);
    return u;
  }
  if (split.cut == Cut::seed) {
    const Offset seed = stream.below(static_cast<Offset>(count));
    u[seed] = 1;
    residuals.to_partners(u);
    residuals.to_nodes(u);
    u[seed] = 0;
    u[seed] = *std::max_element(u.begin(), u.end());
    const double threshold = u[seed] * stream.uniform();
    for (double& x : u) x -= threshold;
    return u;
  }
  for (double& x : u) x = stream.uniform() - 0.5;
  // A random start holds 1 / sqrt(nodes) of the leading vector, and each step multiplies that.
  const auto steps = split.patience * static_cast<int>(1 + std::log(static_cast<double>(count)));
  const double aligned = 1 - 0.005 / (split.patience * split.patience);
  for (int step = 0; step < steps; ++step) {
    executor.poll();
    residuals.to_partners(u);
    executor.poll();
    const std::vector<double> before = u;
    residuals.to_nodes(u);
    residuals.standardise(u);
    const auto dot = [](const auto& a, const auto& b) {
      return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
    };
    if (dot(u, before) > aligned * std::sqrt(dot(u, u) * dot(before, before))) break;
  }
  return u;
}

bool can_split(const Partition& partition, int set, int block, const std::vector<Index>& nodes) {
  return !nodes.empty() && partition.size(set, block) > 1;
}

template <typename Value>
std::vector<double> values_at(const std::vector<Index>& nodes, const Value* values) {
  std::vector<double> picked(nodes.size());
  std::transform(nodes.begin(), nodes.end(), picked.begin(),
                 [&](Index node) { return values[node]; });
  return picked;
}

// Splits the block of partners too, if it can be, and returns its nodes.
std::vector<Index> split_partner(Partition& partition, const Split& split,
                                 const PartnerBlock& partner, Stream& stream) {
  const bool same_set = partner.set == split.set;
  if (same_set && (partner.block == split.block || partition.room(split.set) < 2)) return {};
  std::vector<Index> nodes = partition.free_members(partner.set, partner.block);
  if (can_split(partition, partner.set, partner.block, nodes)) {
    partition.split_off(partner.set,
                        upper_part(nodes, values_at(nodes, partner.values.data()), stream));
  }
  return nodes;
}

}  // namespace

bool split_block(Partition& partition, const Split& split, bool settle, Stream& stream,
                 Executor& executor) {
  constexpr int kLocalSweeps = 3;
  const std::vector<Index> nodes = partition.free_members(split.set, split.block);
  if (!can_split(partition, split.set, split.block, nodes)) return false;
  std::vector<double> halves;
  PartnerBlock partner;
  std::vector<Index> others;
  if (split.cut == Cut::known) {
    halves = values_at(nodes, split.halves);
  } else {
    Residuals residuals(partition, split.set, split.block, nodes, stream);
    halves = find_halves(residuals, split, nodes.size(), stream, executor);
    if (split.cut == Cut::joint) {
      partner = residuals.likeliest_partner();
      others = split_partner(partition, split, partner, stream);
    }
  }
  partition.split_off(split.set, upper_part(nodes, halves, stream));

  // Each network's leading vector has a sign of its own.
  const BlockPair own{split.set, split.block, partition.blocks()[split.set] - 1};
  const BlockPair far{partner.set, partner.block, partition.blocks()[partner.set] - 1};
  for (int sweep = 0; split.cut != Cut::totals && sweep < kLocalSweeps; ++sweep) {
    const double gain = realign(partition, &own);
    if (gain + (others.empty() || far.first == far.second ? 0 : realign(partition, &far)) < 0.5) {
      break;
    }
  }
  for (int sweep = 0; settle && sweep < kLocalSweeps; ++sweep) {
    const double gain = partition.improve(split.set, nodes);
    if (gain + partition.improve(partner.set, others) < 0.5) break;
  }
  return true;
}

std::vector<Merge> rank_merges(const Partition& partition, int set) {
  std::vector<Merge> merges;
  const int first_free = std::max(partition.problem().sets[set].anchored, 1);
  for (int second = first_free; second < partition.blocks()[set]; ++second) {
    for (int first = 0; first < second; ++first) {
      merges.push_back({set, first, second, partition.merge_gain(set, first, second)});
    }
  }
  std::stable_sort(merges.begin(), merges.end(),
                   [](const Merge& a, const Merge& b) { return a.gain > b.gain; });
  return merges;
}

}  // namespace exchnet::sbm
