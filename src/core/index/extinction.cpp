#include "core/index/extinction.h"

#include <algorithm>
#include <limits>
#include <map>
#include <numeric>
#include <utility>

namespace exchnet::index {

namespace {

// After 0, 1, ... removals.
std::vector<double> survival_curve(const Web& web, int removed, const std::vector<double>& rank) {
  const Guild& survivors = web.guild[1 - removed];
  std::vector<double> sorted = rank;
  std::sort(sorted.begin(), sorted.end());

  // A node's fate rests on its partners of the last rank: how many they are, among how many ties.
  std::map<std::pair<double, Index>, double> fates;
  for (Index node = 0; node < survivors.size(); ++node) {
    std::pair<double, Index> last{sorted.front(), 0};
    survivors.for_each_link(node, [&](Index partner, double /*value*/) {
      if (rank[partner] > last.first) last = {rank[partner], 0};
      if (rank[partner] == last.first) ++last.second;
    });
    fates[last] += 1.0 / survivors.size();
  }

  std::vector<double> deaths(rank.size() + 1, 0.0);
  for (const auto& [fate, share] : fates) {
    const auto [first, end] = std::equal_range(sorted.begin(), sorted.end(), fate.first);
    const Index partners = fate.second;
    // After k of the ties, all are gone with probability choose(k, partners) / choose(ties,
    // partners).
    double gone = share;
    for (auto k = static_cast<Index>(end - first); k >= partners; --k) {
      const double before = gone * (k - partners) / k;
      deaths[first - sorted.begin() + k] += gone - before;
      gone = before;
    }
  }
  // Summed from the end, so that the last value is exactly 0.
  std::vector<double> curve(deaths.size(), 0.0);
  std::partial_sum(deaths.rbegin(), deaths.rend() - 1, curve.rbegin() + 1);
  curve[0] = 1;
  return curve;
}

}  // namespace

Statistic survival(int removed, const std::vector<double>& ranks, double by_degree,
                   const std::vector<double>& shares) {
  return [=](const Subsample& subsample, Stream& /*stream*/) {
    const Web web(subsample);
    const Guild& guild = web.guild[removed];
    std::vector<double> values(shares.size(), std::numeric_limits<double>::quiet_NaN());
    if (web.links() == 0) return values;
    std::vector<double> turns(guild.size());
    for (Index node = 0; node < guild.size(); ++node) {
      turns[node] = ranks.at(guild.node[node]) + by_degree * guild.degree(node);
    }
    const std::vector<double> curve = survival_curve(web, removed, turns);
    for (std::size_t k = 0; k < shares.size(); ++k) {
      // A resample may have fewer nodes, and its steps then fall between the shares.
      const double steps = shares[k] * guild.size();
      const Index before = std::min(static_cast<Index>(steps), guild.size() - 1);
      values[k] = curve[before] + (steps - before) * (curve[before + 1] - curve[before]);
    }
    return values;
  };
}

double robustness(const Web& web, int survivors) {
  const Guild& guild = web.guild[survivors];
  const double removed = web.guild[1 - survivors].size();
  double area = 0;
  for (Index node = 0; node < guild.size(); ++node) {
    // The last of d partners goes at step d (m + 1) / (d + 1) on average; that step counts half.
    const double degree = guild.degree(node);
    area += degree * (removed + 1) / (degree + 1) - 0.5;
  }
  return area / removed / guild.size();
}

}  // namespace exchnet::index
