#include "core/index/ties.h"

#include <utility>

namespace exchnet::index {

Guild ties_of(const Survey& survey, const Web& web) {
  const auto& [out, in] = web.guild;
  if (survey.type == NetworkType::undirected) return out;
  Guild ties{add(out.partners, in.partners), out.node, out.total};
  for (Index node = 0; node < ties.size(); ++node) ties.total[node] += in.total[node];
  return ties;
}

double reciprocity(const Survey& survey, const Web& web) {
  const Guild& out = web.guild[0];
  const SparseView sent = out.partners.view();
  const SparseView unobserved = survey.unobserved.view();
  double returned = 0;
  double seen = 0;
  for (Index node = 0; node < out.size(); ++node) {
    out.for_each_link(node, [&](Index partner, double /*value*/) {
      if (unobserved.columns > 0 && unobserved.find(out.node[partner], out.node[node]) >= 0) return;
      ++seen;
      returned += static_cast<double>(sent.find(node, partner) >= 0);
    });
  }
  return returned / seen;
}

// Each tie is followed only towards the node of higher degree, so no hub's partners are paired.
Wedges count_wedges(const Guild& ties, Executor& executor) {
  const Index size = ties.size();
  Wedges wedges{std::vector<double>(size), std::vector<double>(size)};
  SparseMatrix higher(size, size);
  for (Index node = 0; node < size; ++node) {
    wedges.all[node] = 0.5 * ties.degree(node) * (ties.degree(node) - 1);
    ties.for_each_link(node, [&](Index partner, double /*value*/) {
      if (std::pair(ties.degree(partner), partner) > std::pair(ties.degree(node), node)) {
        higher.add(partner);
      }
    });
    higher.close_column();
  }
  constexpr Index kNodesPerPoll = 64;
  std::vector<Index> marked_by(size, -1);
  std::vector<Offset> closed(size, 0);
  for (Index node = 0; node < size; ++node) {
    if (node % kNodesPerPoll == 0) executor.poll();
    const Index first = higher.start[node];
    const Index end = higher.start[node + 1];
    for (Index k = first; k < end; ++k) marked_by[higher.index[k]] = node;
    for (Index k = first; k < end; ++k) {
      const Index second = higher.index[k];
      Offset found = 0;
      for (Index l = higher.start[second]; l < higher.start[second + 1]; ++l) {
        const auto closes = static_cast<Offset>(marked_by[higher.index[l]] == node);
        closed[higher.index[l]] += closes;
        found += closes;
      }
      closed[second] += found;
      closed[node] += found;
    }
  }
  wedges.closed.assign(closed.begin(), closed.end());
  return wedges;
}

}  // namespace exchnet::index
