#include "core/sbm/model/nodes.h"

namespace exchnet::sbm {

NodeValues node_sums(const Relation& relation, Role role) {
  NodeValues sums;
  for (int end = 0; end < 2; ++end) {
    const std::vector<double> ones(relation.shape.nodes[1 - end], 1.0);
    relation.collect(role, end, all_nodes(relation.shape.nodes[end]), ones, sums[end]);
  }
  return sums;
}

NodeValues count_observed(const Network& network) {
  if (network.mask.form != MaskForm::bits) return node_sums(mask_relation(network, {}), kSeen);
  NodeValues counts{std::vector<double>(network.rows, 0.0), {}};
  for (Index column = 0; column < network.columns; ++column) {
    Index total = 0;
    for (Index row = 0; row < network.rows; ++row) {
      const auto seen = static_cast<int>(network.mask.observed(row, column));
      counts[0][row] += seen;
      total += seen;
    }
    counts[1].push_back(total);
  }
  return counts;
}

}  // namespace exchnet::sbm
