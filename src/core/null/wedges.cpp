#include "core/null/wedges.h"

#include <algorithm>
#include <numeric>

namespace exchnet::null {
namespace {

using Both = double __attribute__((vector_size(16)));

// The rows, then the columns.
std::vector<Index> degrees_of(const SparseMatrix& pattern) {
  std::vector<Index> degrees(Offset{pattern.rows} + pattern.columns, 0);
  for (const Index row : pattern.index) ++degrees[row];
  for (Index column = 0; column < pattern.columns; ++column) {
    degrees[pattern.rows + column] = pattern.start[column + 1] - pattern.start[column];
  }
  return degrees;
}

// Each node's place in order of degree.
std::vector<Index> ranks_of(const std::vector<Index>& degrees) {
  std::vector<Index> next(*std::max_element(degrees.begin(), degrees.end()) + 2, 0);
  for (const Index degree : degrees) ++next[degree + 1];
  std::partial_sum(next.begin(), next.end(), next.begin());
  std::vector<Index> ranks(degrees.size());
  for (std::size_t node = 0; node < degrees.size(); ++node) ranks[node] = next[degrees[node]]++;
  return ranks;
}

// The rows and columns as the nodes of one graph, numbered in order of degree.
struct RankedGraph {
  std::vector<Offset> start;
  std::vector<Index> partner;
  std::vector<Both> value;

  RankedGraph(const SparseMatrix& pattern, const std::vector<double>& first,
              const std::vector<double>& second)
      : partner(2 * pattern.index.size()), value(partner.size()) {
    const std::vector<Index> degrees = degrees_of(pattern);
    const std::vector<Index> rank = ranks_of(degrees);
    start.assign(degrees.size() + 1, 0);
    for (std::size_t node = 0; node < degrees.size(); ++node) start[rank[node] + 1] = degrees[node];
    std::partial_sum(start.begin(), start.end(), start.begin());
    std::vector<Offset> next = start;
    const auto add = [&](Index from, Index to, Index entry) {
      partner[next[from]] = to;
      value[next[from]++] = Both{first[entry], second[entry]};
    };
    for (Index column = 0; column < pattern.columns; ++column) {
      for (Index k = pattern.start[column]; k < pattern.start[column + 1]; ++k) {
        add(rank[pattern.index[k]], rank[pattern.rows + column], k);
        add(rank[pattern.rows + column], rank[pattern.index[k]], k);
      }
    }
  }

  Index size() const { return static_cast<Index>(start.size()) - 1; }
};

}  // namespace

// Each cycle is found from its node of highest degree, as two paths to the opposite node (Chiba and
// Nishizeki, "Arboricity and subgraph listing algorithms").
std::array<double, 2> cycle_sums(const SparseMatrix& pattern, const std::vector<double>& first,
                                 const std::vector<double>& second, Executor& executor) {
  constexpr Index kNodesPerPoll = 64;
  const RankedGraph graph(pattern, first, second);
  // Each node's links to the nodes that have had their turn, which are all that a path may take.
  std::vector<Index> earlier(graph.partner.size());
  std::vector<Both> earlier_value(graph.partner.size());
  std::vector<Offset> end = graph.start;
  std::vector<Both> paths(graph.size(), Both{});
  Both total{};
  for (Index top = 0; top < graph.size(); ++top) {
    if (top % kNodesPerPoll == 0) executor.poll();
    Offset walked = 0;
    const auto for_each_path = [&](const auto& visit) {
      for (Offset k = graph.start[top]; k < graph.start[top + 1]; ++k) {
        const Index middle = graph.partner[k];
        if (middle > top) continue;
        const Both leg = graph.value[k];
        walked += end[middle] - graph.start[middle];
        for (Offset l = graph.start[middle], last = end[middle]; l < last; ++l) visit(leg, l);
      }
    };
    for_each_path([&](const Both& leg, Offset l) {
      const Both path = leg * earlier_value[l];
      total += path * paths[earlier[l]];
      paths[earlier[l]] += path;
    });
    if (walked > top / 4) {
      std::fill_n(paths.begin(), top, Both{});
    } else {
      for_each_path([&](const Both& /*leg*/, Offset l) { paths[earlier[l]] = Both{}; });
    }
    for (Offset k = graph.start[top]; k < graph.start[top + 1]; ++k) {
      const Offset place = end[graph.partner[k]]++;
      earlier[place] = top;
      earlier_value[place] = graph.value[k];
    }
  }
  return {total[0], total[1]};
}

double wedge_work(const SparseMatrix& pattern) {
  constexpr double kStepsPerEntry = 10;
  const std::vector<Index> degrees = degrees_of(pattern);
  double work = static_cast<double>(degrees.size()) + kStepsPerEntry * pattern.size();
  for (Index column = 0; column < pattern.columns; ++column) {
    for (Index k = pattern.start[column]; k < pattern.start[column + 1]; ++k) {
      work += 0.5 * std::min(degrees[pattern.index[k]], degrees[pattern.rows + column]);
    }
  }
  return work;
}

}  // namespace exchnet::null
