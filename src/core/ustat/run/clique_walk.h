// Lists each clique of a one-mode network once. Links point from the node of lower degree, so that
// no list is long, however large the hubs (Chiba and Nishizeki, 1985).
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/base/executor.h"
#include "core/ustat/plan/circuit.h"
#include "core/ustat/run/cells.h"

namespace exchnet::ustat {

struct UpwardLinks {
  explicit UpwardLinks(const Cells& lists);

  // The links that a search for triangles follows.
  double triangle_work() const;

  SparseMatrix links;
  std::vector<Index> entry;  // of each among the lists
};

// Throws LimitError if the cliques of `size` nodes are too many, at `cost` steps for each.
void check_clique_work(const UpwardLinks& upward, int size, double cost, Executor& executor);

class CliqueWalk {
 public:
  CliqueWalk(const UpwardLinks& upward, int largest, Executor& executor)
      : upward_(upward),
        largest_(largest),
        executor_(executor),
        shared_(upward.links.columns),
        entries_(static_cast<std::size_t>(upward.links.columns) * (largest - 1)) {}

  // Calls visit(size) for each clique of two or more nodes that starts at `node`. A clique comes
  // before those that extend it.
  template <typename Visit>
  void from(Index node, const Visit& visit) {
    nodes_[0] = node;
    extend(1, visit);
  }

  Index node(int position) const { return nodes_[position]; }
  // Where the list of the earlier of two nodes holds the later.
  Index entry(int earlier, int later) const { return entries_[place(nodes_[later], earlier)]; }

 private:
  std::size_t place(Index node, int position) const {
    return static_cast<std::size_t>(node) * (largest_ - 1) + position;
  }

  template <typename Visit>
  void extend(int size, const Visit& visit) {
    const SparseMatrix& links = upward_.links;
    const Index last = nodes_[size - 1];
    const Index end = links.start[last + 1];
    std::vector<Index>& found = found_[size];
    found.resize(end - links.start[last]);
    std::size_t count = 0;
    for (Index k = links.start[last]; k < end; ++k) {
      found[count] = k;
      count += static_cast<std::size_t>(shared_[links.index[k]] == size - 1);
    }
    steps_ += static_cast<Offset>(found.size() + 16 * count) + 1;
    found.resize(count);
    for (const Index k : found) {
      ++shared_[links.index[k]];
      entries_[place(links.index[k], size - 1)] = upward_.entry[k];
    }
    for (const Index k : found) {
      nodes_[size] = links.index[k];
      visit(size + 1);
      if (size + 1 < largest_ && count > 1) extend(size + 1, visit);
    }
    for (const Index k : found) --shared_[links.index[k]];
    if (steps_ > 20'000) {
      steps_ = 0;
      executor_.poll();
    }
  }

  const UpwardLinks& upward_;
  int largest_;
  Executor& executor_;
  std::vector<std::uint8_t> shared_;  // for each node, how many of the first nodes point to it
  std::vector<Index> entries_;
  std::array<Index, Clique::kMostNodes> nodes_{};
  std::array<std::vector<Index>, Clique::kMostNodes> found_;
  Offset steps_ = 0;
};

}  // namespace exchnet::ustat
