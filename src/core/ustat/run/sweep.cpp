#include "core/ustat/run/sweep.h"

#include <cmath>

namespace exchnet::ustat {
namespace {

// The number of walks of three links: the sum over links of the product of their ends' degrees.
double three_link_walks(const Adjacency& adjacency) {
  const Cells& columns = adjacency.of(kColumns);
  const Index* row_start = adjacency.of(kRows).start;
  double walks = 0;
  for (Index column = 0; column < columns.columns; ++column) {
    const double degree = columns.start[column + 1] - columns.start[column];
    for (Index k = columns.start[column]; k < columns.start[column + 1]; ++k) {
      walks += degree * (row_start[columns.index[k] + 1] - row_start[columns.index[k]]);
    }
  }
  return walks;
}

}  // namespace

// A pass costs each anchor the links of its ring, but a block never follows a link twice.
double sweep_work(const Adjacency& adjacency, const Sweep& sweep, const std::vector<int>& steps,
                  int lanes) {
  std::array<int, SweepStep::kRings> passes{};
  for (const int place : steps) {
    const SweepStep& step = sweep.steps[place];
    if (step.layer != kNoEdge && step.first != kNone) ++passes[step.listing_ring()];
  }
  const Cells& lists = adjacency.of(sweep.side);
  const double blocks = std::ceil(static_cast<double>(lists.columns) / lanes);
  const double wedges = adjacency.degree_moment(opposite(sweep.side), 2);
  if (sweep.paired && lists.one_mode()) {
    return passes[1] * (wedges + three_link_walks(adjacency) / lanes);
  }
  if (sweep.paired) {
    return passes[1] * std::min(adjacency.degree_moment(opposite(sweep.side), 3), blocks * wedges);
  }
  const double every_link = blocks * static_cast<double>(lists.stored());
  const double inner = passes[1] * std::min(wedges, every_link);
  if (passes[2] == 0) return inner;
  return inner + passes[2] * std::min(three_link_walks(adjacency), every_link);
}

void check_sweep_work(double work) {
  if (work > kMostWork) {
    throw LimitError(
        "Counting the cycles of this network would take more than 500 billion steps, which is the "
        "limit. Use smaller kernels or motifs (`max_nodes`), or a sample of the nodes.");
  }
}

std::vector<Index> anchor_order(const Adjacency& adjacency, Side side) {
  const Cells& lists = adjacency.of(side);
  const Index* start = adjacency.of(opposite(side)).start;
  using Hub = std::pair<Index, Index>;  // its degree, and itself
  std::vector<std::tuple<Hub, Hub, Index>> keys;
  for (Index node = 0; node < lists.columns; ++node) {
    Hub first;
    Hub second;
    for (Index k = lists.start[node]; k < lists.start[node + 1]; ++k) {
      const Hub hub{start[lists.index[k] + 1] - start[lists.index[k]], lists.index[k]};
      second = std::max(second, std::min(first, hub));
      first = std::max(first, hub);
    }
    if (first.first > 0) keys.emplace_back(first, second, node);
  }
  std::sort(keys.begin(), keys.end());
  std::vector<Index> order;
  order.reserve(keys.size());
  for (const auto& key : keys) order.push_back(std::get<Index>(key));
  return order;
}

std::vector<int> steps_behind(const Sweep& sweep, const std::vector<int>& targets) {
  std::vector<bool> needed(sweep.steps.size());
  for (const int target : targets) needed[target] = true;
  std::vector<int> result;
  for (int place = sweep.steps.size() - 1; place >= 0; --place) {
    if (!needed[place]) continue;
    const SweepStep& step = sweep.steps[place];
    if (step.first != kNone) needed[step.first] = true;
    if (step.kind == SweepStep::kProduct) needed[step.second] = true;
    result.push_back(place);
  }
  std::reverse(result.begin(), result.end());
  return result;
}

}  // namespace exchnet::ustat
