#include "core/sbm/uncertainty.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace exchnet::sbm {
namespace {

// Renumbers `labels` so that they agree with `reference`, matching the largest overlaps first.
// Returns each block's new number.
std::vector<int> align(std::vector<int>& labels, const std::vector<int>& reference, int blocks) {
  std::vector<Index> overlap(Offset{blocks} * blocks, 0);
  for (std::size_t node = 0; node < labels.size(); ++node) {
    ++overlap[labels[node] * blocks + reference[node]];
  }
  std::vector<int> number(blocks);
  for (int matched = 0; matched < blocks; ++matched) {
    const auto top =
        static_cast<int>(std::max_element(overlap.begin(), overlap.end()) - overlap.begin());
    number[top / blocks] = top % blocks;
    for (int other = 0; other < blocks; ++other) {
      overlap[top / blocks * blocks + other] = overlap[other * blocks + top % blocks] = -1;
    }
  }
  for (int& label : labels) label = number[label];
  return number;
}

LabelDraw record(const Model& model, const Partition& chain, const Labels& reference,
                 const Parameters& warm, Executor& executor) {
  const Shape& shape = model.problem.shape;
  const Blocks& blocks = chain.blocks();
  LabelDraw draw;
  Labels& labels = draw.labels = chain.labels();
  std::array<std::vector<int>, 2> number;
  for (int side = 0; side < shape.sides(); ++side) {
    number[side] = align(labels[side], reference[side], blocks[side]);
  }
  draw.pairs.resize(Offset{blocks[0]} * blocks[1]);
  for (int q = 0; q < blocks[0]; ++q) {
    for (int l = 0; l < blocks[1]; ++l) {
      draw.pairs[number[shape.side_of(1)][l] * blocks[0] + number[0][q]] =
          chain.pairs().at(0, q, l);
    }
  }
  draw.parameters = model.dyads == nullptr
                        ? parameters_from_sums(model.problem, draw.pairs, chain.nuisance())
                        : Em(model, labels, blocks, warm, executor).parameters();
  return draw;
}

// Calls visit(place) for each of `count` places with chance `rate`, by skipping to the next.
template <typename Visit>
void thin(Offset count, double rate, Stream& stream, Executor& executor, const Visit& visit) {
  const auto skip = [&] {
    return rate >= 1 ? 0 : static_cast<Offset>(std::log(stream.uniform()) / std::log1p(-rate));
  };
  Offset visited = 0;
  for (Offset place = skip(); place < count; place += 1 + skip()) {
    poll_at(executor, visited++);
    visit(place);
  }
}

Index column_of(const SparseView& list, Offset place) {
  return static_cast<Index>(std::upper_bound(list.start, list.start + list.columns, place) -
                            list.start - 1);
}

}  // namespace

std::vector<LabelDraw> draw_labels(const Model& model, const Solution& start, std::uint64_t key,
                                   Executor& executor) {
  // A Dirichlet prior of 4 keeps a weakly supported block from dwindling to a few nodes.
  constexpr double kPrior = 4;
  constexpr std::size_t kChains = 2;
  const Shape& shape = model.problem.shape;
  const double pairs = static_cast<double>(start.blocks[0]) * start.blocks[1];
  const double cost = (shape.nodes[0] + shape.nodes[1]) * (4 + std::sqrt(pairs));
  const auto sweeps = static_cast<int>(std::clamp(3e6 / cost, 12.0, 1000.0));
  const double draw_cost = model.dyads == nullptr ? 10 * pairs : 10.0 * model.dyads->count;
  const int spacing =
      std::max(1, sweeps / static_cast<int>(std::clamp(1e7 / draw_cost, 10.0, 250.0)));

  Parameters warm{{}, {}, start.nuisance};
  Problem working;
  {
    const Em exact(model, start.labels, start.blocks, warm, executor);
    warm = exact.parameters();
    if (model.dyads != nullptr) working = exact.linearised();
  }
  const Solution first{start.labels, start.blocks, warm.nuisance};
  std::array<std::vector<LabelDraw>, kChains> chains;
  executor.for_each(kChains, [&](std::size_t task, int /*worker*/) {
    Stream stream(key, task);
    Partition chain(model.dyads == nullptr ? model.problem : working, first, 0, executor);
    for (int sweep = -sweeps / 10; sweep < sweeps; ++sweep) {
      executor.poll();
      chain.sample(stream, 1, kPrior);
      if (sweep >= 0 && sweep % spacing == 0) {
        chains[task].push_back(record(model, chain, start.labels, warm, executor));
      }
    }
  });
  chains[0].insert(chains[0].end(), chains[1].begin(), chains[1].end());
  return std::move(chains[0]);
}

DyadSample sample_dyads(const Network& network, const NodeOrder& given, double limit,
                        std::uint64_t key, Executor& executor) {
  const Mask& mask = network.mask;
  const bool undirected = network.type == NetworkType::undirected;
  const double most = undirected ? 2 * limit : limit;
  DyadSample sample;
  Stream stream(key, 0);
  const double zero_rate = std::min(most / static_cast<double>(mask.observed_count()), 1.0);
  const NodeOrder order = zero_rate < 1 ? given : NodeOrder();
  // The dyad at two places of the order; a zero only if it is an observed one.
  const auto add = [&](Index row, Index column, double value, double rate) {
    if (undirected && row > column) return;
    row = order.node(0, row);
    column = order.node(1, column);
    if (value == 0 && !(mask.observed(row, column) && network.value(row, column) == 0)) return;
    const bool returned = network.type == NetworkType::directed && mask.observed(column, row);
    sample.row.push_back(row + 1);
    sample.column.push_back(column + 1);
    sample.value.push_back(value);
    sample.reverse.push_back(returned ? network.value(column, row)
                                      : std::numeric_limits<double>::quiet_NaN());
    sample.weight.push_back(1 / rate);
  };
  const SparseMatrix values = order.arrange(links(network), undirected);
  const double link_rate = std::min(most / values.size(), 1.0);
  thin(values.size(), link_rate, stream, executor, [&](Offset place) {
    add(values.index[place], column_of(values.view(), place), values.value[place], link_rate);
  });

  if (mask.form == MaskForm::observed) {
    const SparseMatrix listed = order.arrange(observed_dyads(network), undirected);
    thin(listed.size(), zero_rate, stream, executor, [&](Offset place) {
      add(listed.index[place], column_of(listed.view(), place), 0, zero_rate);
    });
  } else {
    thin(Offset{network.rows} * network.columns, zero_rate, stream, executor, [&](Offset place) {
      add(static_cast<Index>(place % network.rows), static_cast<Index>(place / network.rows), 0,
          zero_rate);
    });
  }
  return sample;
}

}  // namespace exchnet::sbm
