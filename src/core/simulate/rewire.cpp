#include "core/simulate/rewire.h"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "core/base/random.h"

namespace exchnet::simulate {

namespace {

constexpr Offset kSwapsPerLink = 20;
constexpr Offset kSwapsPerPoll = 65536;

// The probabilities of the model that has the web's degrees.
class LinkChances {
 public:
  LinkChances(const Network& network, const SparseMatrix& links)
      : rows_(network.rows, 0.0),
        columns_(network.columns, 0.0),
        // Near 1, the odds of a fitted probability would be mostly the noise of its two degrees.
        cap_(1.0 - 1.0 / std::sqrt(1.0 + std::min(network.rows, network.columns))) {
    std::vector<double> seen_in_row(network.rows, 0.0);
    for (Index column = 0; column < network.columns; ++column) {
      double seen = 0.0;
      network.mask.for_each_in_column(column, true, [&](Index row) {
        seen += 1.0;
        seen_in_row[row] += 1.0;
      });
      columns_[column] = (links.start[column + 1] - links.start[column]) / std::max(seen, 1.0);
    }
    const auto observed = static_cast<double>(network.mask.observed_count());
    for (const Index row : links.index) rows_[row] += observed / (seen_in_row[row] * links.size());
  }

  double odds(Index row, Index column) const {
    const double chance = std::min(rows_[row] * columns_[column], cap_);
    return chance / (1.0 - chance);
  }

 private:
  std::vector<double> rows_;
  std::vector<double> columns_;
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
  std::fill(start.value.begin(), start.value.end(), 1.0);
  const LinkChances chances(network, start);
  std::vector<Index> columns(start.index.size());
  std::vector<bool> taken(Offset{network.rows} * network.columns, false);
  for (Index column = 0; column < network.columns; ++column) {
    const auto take = [&](Index row) { taken[network.cell(row, column)] = true; };
    network.mask.for_each_in_column(column, false, take);
    for (Index link = start.start[column]; link < start.start[column + 1]; ++link) {
      columns[link] = column;
      take(start.index[link]);
    }
  }
  std::vector<SparseMatrix> webs(count, start);
  executor.for_each(webs.size(), [&](std::size_t task, int /*worker*/) {
    std::vector<Index>& rows = webs[task].index;
    swap_links(network, chances, columns, taken, Stream(key, task), executor, rows);
    for (Index column = 0; column < network.columns; ++column) {
      std::sort(rows.begin() + start.start[column], rows.begin() + start.start[column + 1]);
    }
  });
  return webs;
}

}  // namespace exchnet::simulate
