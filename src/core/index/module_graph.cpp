#include "core/index/module_graph.h"

#include <numeric>

#include "core/base/orders.h"

namespace exchnet::index {
namespace {

// The weight from one node, or one group, to each label. Only the labels met are visited.
class LabelWeights {
 public:
  explicit LabelWeights(Index labels) : weight_(labels, 0.0), met_(labels + 1) {}

  void add(Index label, double weight) {
    met_[count_] = label;
    count_ += static_cast<Index>(weight_[label] == 0);
    weight_[label] += weight;
  }
  double operator[](Index label) const { return weight_[label]; }

  // Calls visit(label, weight) for each, and forgets them.
  template <typename Visit>
  void drain(const Visit& visit) {
    for (Index k = 0; k < count_; ++k) {
      visit(met_[k], weight_[met_[k]]);
      weight_[met_[k]] = 0;
    }
    count_ = 0;
  }

 private:
  std::vector<double> weight_;
  std::vector<Index> met_;
  Index count_ = 0;
};

// Labels, with the totals that give the gain of a move.
class Grouping {
 public:
  Grouping(const ModuleGraph& graph, std::vector<Index>& labels)
      : graph_(graph), labels_(labels), groups_(graph.size()), near_(graph.size()) {
    for (Index node = 0; node < graph.size(); ++node) shift(node, 1);
    for (Index label = 0; label < graph.size(); ++label) {
      if (groups_[label].members == 0) unused_.push_back(label);
    }
  }

  bool is_alone(Index node) const { return groups_[labels_[node]].members == 1; }

  // Moves a node to the best group of a neighbour that `admits`, or to a new one, if that gains.
  template <typename Admits>
  bool move(Index node, const Admits& admits) {
    constexpr double kLeastGain = 1e-13;
    const SparseMatrix& edges = graph_.edges;
    for (Index k = edges.start[node]; k < edges.start[node + 1]; ++k) {
      if (admits(edges.index[k])) near_.add(labels_[edges.index[k]], edges.value[k]);
    }
    const Index own = labels_[node];
    shift(node, -1);
    Index best = own;
    double most = near_[own] - expected(node, own) + kLeastGain;
    near_.drain([&](Index label, double weight) {
      const double gain = weight - expected(node, label);
      if (gain > most) {
        most = gain;
        best = label;
      }
    });
    if (most < 0 && groups_[own].members > 0) {
      best = unused_.back();
      unused_.pop_back();
    }
    labels_[node] = best;
    shift(node, 1);
    if (groups_[own].members == 0) unused_.push_back(own);
    return best != own;
  }

 private:
  struct Group {
    double rows = 0;
    double columns = 0;
    Index members = 0;
  };

  double expected(Index node, Index label) const {
    return graph_.row_weight[node] * groups_[label].columns +
           graph_.column_weight[node] * groups_[label].rows;
  }

  void shift(Index node, int sign) {
    Group& group = groups_[labels_[node]];
    group.rows += sign * graph_.row_weight[node];
    group.columns += sign * graph_.column_weight[node];
    group.members += sign;
  }

  const ModuleGraph& graph_;
  std::vector<Index>& labels_;
  std::vector<Group> groups_;
  std::vector<Index> unused_;
  LabelWeights near_;
};

// After a move, only the node's neighbours are looked at again.
void move_nodes(const ModuleGraph& graph, std::vector<Index> queue, std::vector<Index>& labels) {
  Grouping modules(graph, labels);
  std::vector<char> waiting(graph.size(), 1);
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const Index node = queue[next];
    waiting[node] = 0;
    if (!modules.move(node, [](Index /*neighbour*/) { return true; })) continue;
    for (Index k = graph.edges.start[node]; k < graph.edges.start[node + 1]; ++k) {
      const Index neighbour = graph.edges.index[k];
      if (waiting[neighbour] != 0 || labels[neighbour] == labels[node]) continue;
      waiting[neighbour] = 1;
      queue.push_back(neighbour);
    }
  }
}

// Small groups inside the modules, which can then move as one.
std::vector<Index> refine(const ModuleGraph& graph, const std::vector<Index>& order,
                          const std::vector<Index>& labels) {
  std::vector<Index> group = in_order(graph.size());
  Grouping groups(graph, group);
  for (const Index node : order) {
    if (!groups.is_alone(node)) continue;
    groups.move(node, [&](Index neighbour) { return labels[neighbour] == labels[node]; });
  }
  return group;
}

}  // namespace

Index renumber(std::vector<Index>& labels, Index bound) {
  std::vector<Index> number(bound, -1);
  Index count = 0;
  for (Index& label : labels) {
    if (number[label] < 0) number[label] = count++;
    label = number[label];
  }
  return count;
}

double ModuleGraph::modularity(const std::vector<Index>& labels) const {
  std::vector<double> columns(size(), 0.0);
  for (Index node = 0; node < size(); ++node) columns[labels[node]] += column_weight[node];
  double sum = inside;
  for (Index node = 0; node < size(); ++node) {
    sum -= row_weight[node] * columns[labels[node]];
    for (Index k = edges.start[node]; k < edges.start[node + 1]; ++k) {
      if (labels[edges.index[k]] == labels[node]) sum += 0.5 * edges.value[k];
    }
  }
  return sum;
}

ModuleGraph ModuleGraph::merged(const std::vector<Index>& group, Index count) const {
  std::vector<Index> first_member(count, -1);
  std::vector<Index> next_member(size());
  for (Index node = 0; node < size(); ++node) {
    next_member[node] = first_member[group[node]];
    first_member[group[node]] = node;
  }
  ModuleGraph result{
      {count, count}, std::vector<double>(count), std::vector<double>(count), inside};
  result.edges.start.reserve(count + 1);
  result.edges.index.reserve(edges.size());
  result.edges.value.reserve(edges.size());
  LabelWeights near(count);
  for (Index own = 0; own < count; ++own) {
    for (Index node = first_member[own]; node >= 0; node = next_member[node]) {
      result.row_weight[own] += row_weight[node];
      result.column_weight[own] += column_weight[node];
      for (Index k = edges.start[node]; k < edges.start[node + 1]; ++k) {
        near.add(group[edges.index[k]], edges.value[k]);
      }
    }
    result.inside += 0.5 * near[own];
    near.drain([&](Index other, double weight) {
      if (other != own) result.edges.add(other, weight);
    });
    result.edges.close_column();
  }
  return result;
}

void ModuleGraph::improve(std::vector<Index>& labels, Stream& stream) const {
  const std::vector<Index> order = random_order(size(), stream);
  move_nodes(*this, order, labels);
  std::vector<Index> group = refine(*this, order, labels);
  const Index count = renumber(group, size());
  if (count == size()) return;
  std::vector<Index> upper(count);
  for (Index node = 0; node < size(); ++node) upper[group[node]] = labels[node];
  renumber(upper, size());
  merged(group, count).improve(upper, stream);
  for (Index node = 0; node < size(); ++node) labels[node] = upper[group[node]];
}

}  // namespace exchnet::index
