#include "core/ustat/run/clique_walk.h"

#include <cmath>

#include "core/ustat/run/sweep.h"

namespace exchnet::ustat {

UpwardLinks::UpwardLinks(const Cells& lists) : links(lists.rows, lists.columns) {
  const auto rank = [&](Index node) {
    return std::pair(lists.start[node + 1] - lists.start[node], node);
  };
  links.index.reserve(lists.stored() / 2);
  entry.reserve(lists.stored() / 2);
  for (Index node = 0; node < lists.columns; ++node) {
    const auto own = rank(node);
    for (Index k = lists.start[node]; k < lists.start[node + 1]; ++k) {
      if (rank(lists.index[k]) < own) continue;
      links.add(lists.index[k]);
      entry.push_back(k);
    }
    links.close_column();
  }
}

double UpwardLinks::triangle_work() const {
  double work = links.size();
  for (const Index node : links.index) work += links.start[node + 1] - links.start[node];
  return work;
}

// The links among a node's upward neighbours are counted, and taken to fall at random.
void check_clique_work(const UpwardLinks& upward, int size, double cost, Executor& executor) {
  const SparseMatrix& links = upward.links;
  const auto sets_from = [&](Index node, int nodes) {
    double sets = 1;
    for (int k = 1; k < nodes; ++k) {
      sets *= std::max(links.start[node + 1] - links.start[node] - k + 1.0, 0.0) / k;
    }
    return sets;
  };
  double most = 0;
  for (Index node = 0; node < links.columns; ++node) most += cost * sets_from(node, size);
  check_sweep_work(upward.triangle_work());
  if (most <= kMostWork) return;
  CliqueWalk walk(upward, 3, executor);
  double work = 0;
  for (Index node = 0; node < links.columns; ++node) {
    double triangles = 0;
    walk.from(node, [&](int nodes) { triangles += nodes - 2; });
    if (triangles == 0) continue;
    const double density = triangles / sets_from(node, 3);
    work += cost * sets_from(node, size) * std::pow(density, (size - 1) * (size - 2) / 2.0);
    check_sweep_work(work);
  }
}

}  // namespace exchnet::ustat
