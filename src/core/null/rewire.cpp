#include "core/null/rewire.h"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "core/null/pair_set.h"

namespace exchnet::null {

double EventModel::log_odds(Index row, Index column) const {
  const double* effort = network.effort.dyads;
  const double mean = weights.rows[row] * weights.columns[column] *
                      (effort == nullptr ? 1.0 : effort[network.cell(row, column)]);
  const double hazard =
      overdispersion > 0 ? std::log1p(overdispersion * mean) / overdispersion : mean;
  return hazard + std::log(-std::expm1(-hazard));
}

// Metropolis steps that exchange the rows of two links.
SparseMatrix rewire(const EventModel& model, SparseMatrix start, Stream& stream,
                    Executor& executor) {
  constexpr Offset kSwapsPerLink = 10;
  constexpr Offset kSwapsPerPoll = 4096;
  const Offset count = start.size();
  std::vector<Index>& rows = start.index;
  std::vector<Index> columns(count);
  std::vector<double> odds(count);
  PairSet linked(start.rows + start.columns, count);
  const Index shift = start.rows;  // from a column to its node
  for (Index column = 0; column < start.columns; ++column) {
    for (Index link = start.start[column]; link < start.start[column + 1]; ++link) {
      columns[link] = column;
      linked.insert(rows[link], shift + column);
      odds[link] = model.log_odds(rows[link], column);
    }
  }
  const auto first = [&](Index column) { return rows.begin() + start.start[column]; };
  const auto is_free = [&](Index row, Index column) {
    return !linked.contains(row, shift + column) && model.network.mask.observed(row, column);
  };
  for (Offset step = 0; step < kSwapsPerLink * count; ++step) {
    if (step % kSwapsPerPoll == 0) executor.poll();
    const Offset a = stream.below(count);
    const Offset b = stream.below(count);
    if (!is_free(rows[b], columns[a]) || !is_free(rows[a], columns[b])) continue;
    const double odds_a = model.log_odds(rows[b], columns[a]);
    const double odds_b = model.log_odds(rows[a], columns[b]);
    if (stream.uniform() >= std::exp(odds_a + odds_b - odds[a] - odds[b])) continue;
    odds[a] = odds_a;
    odds[b] = odds_b;
    for (const Offset link : {a, b}) linked.erase(rows[link], shift + columns[link]);
    std::swap(rows[a], rows[b]);
    for (const Offset link : {a, b}) linked.insert(rows[link], shift + columns[link]);
  }
  for (Index column = 0; column < start.columns; ++column)
    std::sort(first(column), first(column + 1));
  std::fill(start.value.begin(), start.value.end(), 1.0);
  return start;
}

std::vector<SparseMatrix> rewire(const EventModel& model, int count, std::uint64_t key,
                                 Executor& executor) {
  const SparseMatrix start = links(model.network);
  std::vector<SparseMatrix> webs(count);
  executor.for_each(webs.size(), [&](std::size_t task, int /*worker*/) {
    Stream stream(key, task);
    webs[task] = rewire(model, start, stream, executor);
  });
  return webs;
}

}  // namespace exchnet::null
