#include "core/sbm/uncertainty.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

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

LabelDraw record(const Problem& problem, const Partition& chain, const Labels& reference,
                 const std::vector<Parameters>& warm, Executor& executor) {
  LabelDraw draw{{}, {}, chain.labels()};
  std::vector<std::vector<int>> number(problem.sets.size());
  for (int set = 0; set < problem.set_count(); ++set) {
    number[set] = align(draw.labels[set], reference[set], chain.blocks()[set]);
  }
  for (int index = 0; index < problem.tie_count(); ++index) {
    const Tie& tie = problem.ties[index];
    const PairFits& fits = chain.pairs(index);
    const Blocks& blocks = fits.blocks();
    std::vector<PairStatistics>& pairs = draw.pairs.emplace_back(Offset{blocks[0]} * blocks[1]);
    for (int q = 0; q < blocks[0]; ++q) {
      for (int l = 0; l < blocks[1]; ++l) {
        pairs[number[tie.set[1]][l] * blocks[0] + number[tie.set[0]][q]] = fits.sums().at(0, q, l);
      }
    }
    if (problem.has_closed_form()) {
      draw.parameters.push_back(parameters_from_sums(tie, pairs, fits.nuisance()));
    }
  }
  if (!problem.has_closed_form()) {
    draw.parameters = Em(problem, draw.labels, chain.blocks(), warm, executor).parameters();
  }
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

std::vector<LabelDraw> draw_labels(const Problem& problem, const Solution& start, std::uint64_t key,
                                   Executor& executor) {
  // A Dirichlet prior of 4 keeps a weakly supported block from dwindling to a few nodes.
  constexpr double kPrior = 4;
  constexpr std::size_t kChains = 2;
  double pairs = 0;
  double cost = 0;
  for (const Tie& tie : problem.ties) {
    const double own = static_cast<double>(start.blocks[tie.set[0]]) * start.blocks[tie.set[1]];
    pairs += own;
    cost += (tie.shape.nodes[0] + tie.shape.nodes[1]) * (4 + std::sqrt(own));
  }
  const auto sweeps = static_cast<int>(std::clamp(3e6 / cost, 12.0, 1000.0));
  const auto visited = static_cast<double>(problem.dyad_terms() > 0 ? problem.dyad_terms()
                                                                    : problem.listed_entries());
  const double draw_cost = 10 * (problem.has_closed_form() ? pairs : visited);
  const int spacing =
      std::max(1, sweeps / static_cast<int>(std::clamp(1e7 / draw_cost, 10.0, 250.0)));

  std::vector<Parameters> warm = first_parameters(problem);
  std::optional<Problem> working;
  {
    const Em exact(problem, start.labels, start.blocks, warm, executor);
    warm = exact.parameters();
    if (!problem.has_closed_form()) working = exact.linearised();
  }
  Solution first{start.labels, start.blocks, {}};
  for (const Parameters& parameters : warm) first.nuisance.push_back(parameters.nuisance);
  std::array<std::vector<LabelDraw>, kChains> chains;
  executor.for_each(kChains, [&](std::size_t task, int /*worker*/) {
    Stream stream(key, task);
    Partition chain(working ? *working : problem, first, 0, executor);
    for (int sweep = -sweeps / 10; sweep < sweeps; ++sweep) {
      executor.poll();
      chain.sample(stream, 1, kPrior);
      if (sweep >= 0 && sweep % spacing == 0) {
        chains[task].push_back(record(problem, chain, start.labels, warm, executor));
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
