#include "core/simulate/rewire.h"

#include <algorithm>
#include <cstddef>

#include "core/base/random.h"

namespace exchnet::simulate {

namespace {

constexpr Offset kSwapsPerLink = 20;
constexpr Offset kSwapsPerPoll = 65536;

// The links and the observed dyads of each node of one side.
struct Tally {
  std::vector<double> links;
  std::vector<double> seen;

  explicit Tally(Index nodes) : links(nodes, 0.0), seen(nodes, 0.0) {}

  // The best linear guess of each node's true rate of links. The raw rates are too spread out,
  // which would make the webs more nested than the model's.
  std::vector<double> rates(double overall) const {
    std::vector<double> rate(links.size(), overall);
    double spread = 0.0;
    double noise = 0.0;
    for (std::size_t node = 0; node < rate.size(); ++node) {
      if (seen[node] == 0.0) continue;
      rate[node] = links[node] / seen[node];
      spread += (rate[node] - overall) * (rate[node] - overall);
      noise += rate[node] * (1.0 - rate[node]) / seen[node];
    }
    const double kept = spread > noise ? 1.0 - noise / spread : 0.0;
    for (double& value : rate) value = overall + kept * (value - overall);
    return rate;
  }
};

// The probabilities of the model that has the web's degrees.
class LinkChances {
 public:
  // Degrees from so many partners cannot tell a higher probability from 1.
  LinkChances(const Network& network, const SparseMatrix& links)
      : cap_(1.0 - 1.0 / (1.0 + std::min(network.rows, network.columns))) {
    Tally rows(network.rows);
    Tally columns(network.columns);
    for (Index column = 0; column < network.columns; ++column) {
      columns.links[column] = links.start[column + 1] - links.start[column];
      network.mask.for_each_in_column(column, true, [&](Index row) {
        rows.seen[row] += 1.0;
        columns.seen[column] += 1.0;
      });
    }
    for (const Index row : links.index) rows.links[row] += 1.0;
    const double overall = links.size() / static_cast<double>(network.mask.observed_count());
    rows_ = rows.rates(overall);
    columns_ = columns.rates(overall);
    for (double& rate : columns_) rate /= overall;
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
  if (start.size() == 0) return {static_cast<std::size_t>(count), start};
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
