#include "core/null/rewire.h"

#include <algorithm>
#include <boost/random/normal_distribution.hpp>
#include <cmath>
#include <cstddef>

#include "core/base/random.h"

namespace exchnet::null {

namespace {

constexpr Offset kSwapsPerLink = 20;
constexpr Offset kSwapsPerPoll = 65536;

// The links and the observed dyads of each node of one side.
struct Tally {
  std::vector<double> links;
  std::vector<double> seen;

  explicit Tally(Index nodes) : links(nodes, 0.0), seen(nodes, 0.0) {}

  // A draw of each node's true rate of links, around its best linear guess. The raw rates vary too
  // much, which would make the webs more nested than the model's.
  std::vector<double> draw_rates(double overall, Stream& stream) const {
    std::vector<double> rate(links.size(), overall);
    double squares = 0.0;
    double noise = 0.0;
    for (std::size_t node = 0; node < rate.size(); ++node) {
      if (seen[node] == 0.0) continue;
      rate[node] = links[node] / seen[node];
      squares += (rate[node] - overall) * (rate[node] - overall);
      noise += rate[node] * (1.0 - rate[node]) / seen[node];
    }
    const double kept = squares > noise ? 1.0 - noise / squares : 0.0;
    boost::random::normal_distribution<double> normal;
    for (std::size_t node = 0; node < rate.size(); ++node) {
      const double guess = overall + kept * (rate[node] - overall);
      const double variance = kept * guess * std::max(1.0 - guess, 0.0) / std::max(seen[node], 1.0);
      rate[node] = std::max(guess + std::sqrt(variance) * normal(stream), guess / 2.0);
    }
    return rate;
  }
};

// The probabilities of one model that could have given the web's degrees.
class LinkChances {
 public:
  // Degrees from so many partners cannot tell a probability above the cap from 1.
  LinkChances(const Tally& rows, const Tally& columns, double overall, Stream& stream)
      : rows_(rows.draw_rates(overall, stream)),
        columns_(columns.draw_rates(overall, stream)),
        scale_(1.0 / overall),
        cap_(1.0 - 1.0 / static_cast<double>(1 + std::min(rows_.size(), columns_.size()))) {}

  double odds(Index row, Index column) const {
    const double chance = std::min(rows_[row] * columns_[column] * scale_, cap_);
    return chance / (1.0 - chance);
  }

 private:
  std::vector<double> rows_;
  std::vector<double> columns_;
  double scale_;
  double cap_;
};

// Metropolis steps that exchange the rows of two links. `taken` flags the cells that cannot get a
// link: those that have one, and those that were not observed.
void swap_links(const Network& network, const LinkChances& chances,
                const std::vector<Index>& columns, std::vector<bool> taken, Stream stream,
                Executor& executor, std::vector<Index>& rows) {
  const auto count = static_cast<Offset>(rows.size());
  for (Offset step = 0; step < kSwapsPerLink * count; ++step) {
    if (step % kSwapsPerPoll == 0) executor.poll();
    const Offset a = stream.below(count);
    const Offset b = stream.below(count);
    const Offset new_a = network.cell(rows[b], columns[a]);
    const Offset new_b = network.cell(rows[a], columns[b]);
    if (taken[new_a] || taken[new_b]) continue;
    const double before = chances.odds(rows[a], columns[a]) * chances.odds(rows[b], columns[b]);
    const double after = chances.odds(rows[b], columns[a]) * chances.odds(rows[a], columns[b]);
    if (stream.uniform() * before >= after) continue;
    taken[network.cell(rows[a], columns[a])] = false;
    taken[network.cell(rows[b], columns[b])] = false;
    taken[new_a] = true;
    taken[new_b] = true;
    std::swap(rows[a], rows[b]);
  }
}

}  // namespace

std::vector<SparseMatrix> rewire(const Network& network, int count, std::uint64_t key,
                                 Executor& executor) {
  SparseMatrix start = links(network);
  if (start.size() == 0) return {static_cast<std::size_t>(count), start};
  std::fill(start.value.begin(), start.value.end(), 1.0);
  const double overall = start.size() / static_cast<double>(network.mask.observed_count());
  Tally by_row(network.rows);
  Tally by_column(network.columns);
  std::vector<Index> columns(start.index.size());
  std::vector<bool> taken(Offset{network.rows} * network.columns, false);
  for (Index column = 0; column < network.columns; ++column) {
    const auto take = [&](Index row) { taken[network.cell(row, column)] = true; };
    network.mask.for_each_in_column(column, false, take);
    network.mask.for_each_in_column(column, true, [&](Index row) {
      by_row.seen[row] += 1.0;
      by_column.seen[column] += 1.0;
    });
    for (Index link = start.start[column]; link < start.start[column + 1]; ++link) {
      columns[link] = column;
      take(start.index[link]);
      by_row.links[start.index[link]] += 1.0;
      by_column.links[column] += 1.0;
    }
  }
  std::vector<SparseMatrix> webs(count, start);
  executor.for_each(webs.size(), [&](std::size_t task, int /*worker*/) {
    std::vector<Index>& rows = webs[task].index;
    Stream stream(key, task);
    const LinkChances chances(by_row, by_column, overall, stream);
    swap_links(network, chances, columns, taken, stream, executor, rows);
    for (Index column = 0; column < network.columns; ++column) {
      std::sort(rows.begin() + start.start[column], rows.begin() + start.start[column + 1]);
    }
  });
  return webs;
}

}  // namespace exchnet::null
