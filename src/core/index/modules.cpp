#include "core/index/modules.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "core/base/orders.h"
#include "core/index/module_graph.h"

namespace exchnet::index {
namespace {

// The rows come first, then the columns.
Index graph_node(const Web& web, int side, Index node) {
  return side == 0 ? node : web.guild[0].size() + node;
}

ModuleGraph graph_of(const Web& web) {
  ModuleGraph graph;
  for (const int side : {0, 1}) {
    const Guild& guild = web.guild[side];
    for (Index node = 0; node < guild.size(); ++node) {
      guild.for_each_link(node, [&](Index partner, double value) {
        // A weight of 0 would read as no edge.
        graph.edges.add(graph_node(web, 1 - side, partner),
                        std::max(value / web.total, std::numeric_limits<double>::min()));
      });
      graph.edges.close_column();
      graph.row_weight.push_back(side == 0 ? guild.total[node] / web.total : 0);
      graph.column_weight.push_back(side == 1 ? guild.total[node] / web.total : 0);
    }
  }
  return graph;
}

// A node with one partner always does best in that partner's module, and most nodes have one.
std::vector<Index> join_leaves(const ModuleGraph& graph) {
  std::vector<Index> group = in_order(graph.size());
  for (Index node = 0; node < graph.size(); ++node) {
    const Index first = graph.edges.start[node];
    if (graph.edges.start[node + 1] == first + 1) group[node] = group[graph.edges.index[first]];
  }
  return group;
}

struct Optimum {
  std::vector<Index> labels;
  double modularity = 0;
};

Optimum climb(const ModuleGraph& graph, std::vector<Index> labels, Stream& stream) {
  graph.improve(labels, stream);
  const double modularity = graph.modularity(labels);
  return {std::move(labels), modularity};
}

// Deals the nodes of two modules at random into one, two or three.
std::vector<Index> kick(std::vector<Index> labels, Stream& stream) {
  const auto size = static_cast<Index>(labels.size());
  const Index count = renumber(labels, size);
  const std::array<Index, 3> dealt{labels[stream.below(size)],
                                   static_cast<Index>(stream.below(count)),
                                   std::min(count, size - 1)};
  const Offset ways = 1 + stream.below(3);
  for (Index& label : labels) {
    if (label == dealt[0] || label == dealt[1]) label = dealt[stream.below(ways)];
  }
  return labels;
}

Optimum search_from(const ModuleGraph& graph, const std::vector<Index>& start, int kicks,
                    Stream& stream, Executor& executor) {
  Optimum best = climb(graph, start, stream);
  for (int tried = 0; tried < kicks; ++tried) {
    executor.poll();
    Optimum found = climb(graph, kick(best.labels, stream), stream);
    if (found.modularity >= best.modularity) best = std::move(found);
  }
  return best;
}

// As many passes over the links as `work` allows, within bounds.
int passes(double work, Index links, int least, int most) {
  return static_cast<int>(std::clamp<double>(work / std::max(links, 1), least, most));
}

}  // namespace

ModuleSearch ModuleSearch::thorough(Index links) {
  return {passes(2e5, links, 2, 8), passes(4e5, links, 2, 60), nullptr};
}

ModuleSearch ModuleSearch::quick(Index links, const ModuleLabels* start) {
  return {1, start == nullptr ? passes(2e4, links, 1, 6) : 0, start};
}

Modules find_modules(const Survey& survey, const Web& web, const ModuleSearch& search,
                     Stream& stream, Executor& executor) {
  Modules result{
      {std::vector<Index>(survey.links.rows, -1), std::vector<Index>(survey.links.columns, -1)}};
  if (web.links() == 0) return result;
  ModuleGraph graph = graph_of(web);
  std::vector<Index> group = in_order(graph.size());
  const auto merge = [&](std::vector<Index> into) {
    graph = graph.merged(into, renumber(into, graph.size()));
    for (Index& own : group) own = into[own];
  };
  if (survey.is_one_mode()) {
    // A node's row and its column go together.
    std::vector<Index> same_node = group;
    for (Index& own : same_node) own %= web.guild[0].size();
    merge(std::move(same_node));
  }
  merge(join_leaves(graph));
  const auto for_each_node = [&](const auto& visit) {
    for (const int side : {0, 1}) {
      for (Index node = 0; node < web.guild[side].size(); ++node) {
        visit(side, node, group[graph_node(web, side, node)]);
      }
    }
  };

  std::vector<Index> start = in_order(graph.size());
  if (search.start != nullptr) {
    std::vector<double> heaviest(graph.size(), 0.0);
    for_each_node([&](int side, Index node, Index own) {
      if (web.guild[side].total[node] <= heaviest[own]) return;
      heaviest[own] = web.guild[side].total[node];
      start[own] = (*search.start)[side][web.guild[side].node[node]];
    });
    renumber(start, survey.links.rows + survey.links.columns);
  }
  std::vector<Optimum> optima(search.starts);
  const std::uint64_t key = stream();
  executor.for_each(optima.size(), [&](std::size_t task, int /*worker*/) {
    Stream own(key, task);
    optima[task] = search_from(graph, start, search.kicks, own, executor);
  });
  Optimum& best = *std::max_element(optima.begin(), optima.end(), [](const auto& a, const auto& b) {
    return a.modularity < b.modularity;
  });

  // One module for all scores 0, less rounding error.
  result.modularity = best.modularity < 1e-12 ? 0 : best.modularity;
  result.count = renumber(best.labels, graph.size());
  std::vector<double> weight(result.count, 0.0);
  for (Index node = 0; node < graph.size(); ++node) {
    weight[best.labels[node]] += graph.row_weight[node] + graph.column_weight[node];
  }
  std::vector<Index> order = in_order(result.count);
  std::stable_sort(order.begin(), order.end(),
                   [&](Index a, Index b) { return weight[a] > weight[b]; });
  std::vector<Index> rank(result.count);
  for (Index place = 0; place < result.count; ++place) rank[order[place]] = place;
  for_each_node([&](int side, Index node, Index own) {
    result.label[side][web.guild[side].node[node]] = rank[best.labels[own]];
  });
  return result;
}

}  // namespace exchnet::index
