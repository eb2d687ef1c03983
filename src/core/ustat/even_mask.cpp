#include "core/ustat/even_mask.h"

#include <algorithm>
#include <cmath>

#include "core/ustat/engine.h"
#include "core/ustat/run/sampled_nodes.h"

namespace exchnet::ustat {
namespace {

// Whether each product of cells has the mean that the first, a single cell, predicts.
bool are_predicted(const std::vector<std::vector<Factor>>& products, const ListedMask& mask,
                   NetworkType type, Executor& executor) {
  constexpr double kMostDeviation = 1e-4;
  Specification probes{{}, {true}, false, false, type};
  for (const std::vector<Factor>& factors : products)
    probes.kernels.push_back({2, 2, {{1, factors}}});
  Cells cells = mask.listed;
  cells.type = type;
  const Mask whole{MaskForm::complete, cells.rows, cells.columns, cells.one_mode(), {}};
  const std::vector<double> means = KernelSet(probes).evaluate(cells, whole, executor).estimate;
  const double seen = mask.observed ? means[0] : 1 - means[0];
  for (std::size_t k = 1; k < means.size(); ++k) {
    const auto power = static_cast<double>(products[k].size());
    const double deviation = std::abs(means[k] - std::pow(means[0], power));
    if (!(deviation <= kMostDeviation * std::pow(seen, power))) return false;
  }
  return true;
}

// Some dyads, and how many of them are listed.
struct Tally {
  double dyads = 0;
  double listed = 0;

  double seen(const ListedMask& mask) const {
    if (dyads == 0) return 1;
    return mask.observed ? listed / dyads : 1 - listed / dyads;
  }
};

// For each node, the dyads of its row and those of its column.
std::vector<std::array<Tally, 2>> tally_nodes(const Cells& listed) {
  std::vector<std::array<Tally, 2>> nodes(listed.nodes());
  const double diagonal = listed.one_mode() ? 1 : 0;
  for (Index row = 0; row < listed.rows; ++row) nodes[row][kRows].dyads = listed.columns - diagonal;
  for (Offset k = 0; k < listed.stored(); ++k) ++nodes[listed.index[k]][kRows].listed;
  for (Index column = 0; column < listed.columns; ++column) {
    nodes[listed.first_node(kColumns) + column][kColumns] = {
        listed.rows - diagonal,
        static_cast<double>(listed.start[column + 1] - listed.start[column])};
  }
  return nodes;
}

}  // namespace

bool is_large_and_even(const ListedMask& mask, Executor& executor) {
  constexpr Offset kLeastDyads = 100'000;
  if (mask.listed.stored() < kLeastDyads) return false;
  const Factor cell{0, 1, 0};
  const Factor back{1, 0, 0};
  const Factor beside{0, 0, 0};
  const Factor below{1, 1, 0};
  const auto holds = [&](const std::vector<std::vector<Factor>>& products, NetworkType type) {
    return are_predicted(products, mask, type, executor);
  };
  return holds({{cell}, {cell, beside}, {cell, below}}, NetworkType::bipartite) &&
         (mask.listed.type != NetworkType::directed ||
          holds({{cell}, {cell, back}}, NetworkType::directed)) &&
         holds({{cell}, {cell, beside, below, back}}, NetworkType::bipartite);
}

std::vector<Sum> even_mask_sums(const std::vector<Pattern>& shapes, const ListedMask& mask,
                                bool by_node) {
  const Cells& listed = mask.listed;
  const std::vector<int> all(std::max(listed.rows, listed.columns), 1);
  const Mask whole{MaskForm::nodes, listed.rows, listed.columns, listed.one_mode(), {},
                   nullptr,         all.data(),  all.data()};
  std::vector<Sum> sums = sampled_node_sums(shapes, whole, by_node);
  const Tally total{static_cast<double>(whole.dyad_count()), static_cast<double>(listed.stored())};
  const std::vector<std::array<Tally, 2>> nodes = tally_nodes(listed);
  for (std::size_t place = 0; place < shapes.size(); ++place) {
    const Pattern& shape = shapes[place];
    const int root = shape.root();
    const auto cells = static_cast<int>(std::count(shape.cells.begin(), shape.cells.end(), 1));
    // The root's cells. They are in its row, unless they point to it or it is a bipartite column.
    std::array<int, 2> own{};
    for (int other = 0; root != kNone && other < shape.size(); ++other) {
      own[shape.one_mode() ? kRows : shape.side(root)] += shape.edge(root, other);
      if (shape.type == NetworkType::directed) own[kColumns] += shape.edge(other, root);
    }
    sums[place][0].value *= DoubleDouble(std::pow(total.seen(mask), cells));
    for (std::size_t node = 0; node + 1 < sums[place].size(); ++node) {
      const auto [row, column] = nodes[node];
      const Tally rest{total.dyads - row.dyads - column.dyads,
                       total.listed - row.listed - column.listed};
      sums[place][node + 1].value *= DoubleDouble(
          std::pow(row.seen(mask), own[kRows]) * std::pow(column.seen(mask), own[kColumns]) *
          std::pow(rest.seen(mask), cells - own[kRows] - own[kColumns]));
    }
  }
  return sums;
}

}  // namespace exchnet::ustat
