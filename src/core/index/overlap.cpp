#include "core/index/overlap.h"

#include <algorithm>
#include <vector>

namespace exchnet::index {
namespace {

// What a node has in common with an earlier one.
struct Common {
  double product = 0;
  Index partners = 0;
  Index larger = 0;  // the partners that it visits more often than the earlier node does
  Index smaller = 0;
};

}  // namespace

Overlap overlap(const Web& web, int side, Executor& executor) {
  constexpr Index kNodesPerPoll = 256;
  const Guild& guild = web.guild[side];
  const SparseMatrix& visitors = web.guild[1 - side].partners;
  Overlap sums;
  sums.pairs = 0.5 * guild.size() * (guild.size() - 1.0);

  std::vector<double> concentration(guild.size(), 0.0);
  std::vector<Common> common(guild.size());
  std::vector<Index> met(guild.size() + 1);
  double earlier_degrees = 0;
  for (Index node = 0; node < guild.size(); ++node) {
    if (node % kNodesPerPoll == kNodesPerPoll - 1) executor.poll();
    Index met_count = 0;
    guild.for_each_link(node, [&](Index partner, double value) {
      const double share = value / guild.total[node];
      concentration[node] += share * share;
      for (Index k = visitors.start[partner]; visitors.index[k] < node; ++k) {
        Common& pair = common[visitors.index[k]];
        met[met_count] = visitors.index[k];
        met_count += static_cast<Index>(pair.partners++ == 0);
        pair.product += share * visitors.value[k];
        pair.larger += static_cast<Index>(value > visitors.value[k]);
        pair.smaller += static_cast<Index>(value < visitors.value[k]);
      }
    });

    const double degree = guild.degree(node);
    sums.checkerboard += degree * earlier_degrees;
    earlier_degrees += degree;
    for (Index k = 0; k < met_count; ++k) {
      const Index other = met[k];
      const Common pair = common[other];
      common[other] = {};
      const double other_degree = guild.degree(other);
      sums.checkerboard -= pair.partners * (degree + other_degree - pair.partners);
      sums.similarity +=
          2 * pair.product / (guild.total[other] * (concentration[node] + concentration[other]));
      const double weight = degree == other_degree ? 0 : 1 / std::min(degree, other_degree);
      sums.nested += weight * pair.partners;
      sums.dominated += weight * (degree > other_degree ? pair.larger : pair.smaller);
    }
  }
  return sums;
}

}  // namespace exchnet::index
