#include "core/null/permute.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/base/random.h"
#include "core/base/replicates.h"

namespace exchnet::null {
namespace {

// Moves a uniform sample of `count` items, in random order, to the front.
template <typename Item>
void sample_to_front(Item* items, Index size, Index count, Stream& stream) {
  for (Index place = 0; place < count; ++place) {
    std::swap(items[place], items[place + stream.below(size - place)]);
  }
}

// The rows among which each column's values may move. Columns of a complete network share a list.
class Places {
 public:
  explicit Places(const Network& network) : shared_(network.mask.form == MaskForm::complete) {
    if (shared_) {
      list_.index.resize(network.rows);
      std::iota(list_.index.begin(), list_.index.end(), 0);
    } else {
      list_ = observed_dyads(network);
    }
  }

  bool shared() const { return shared_; }
  Index* rows(Index column) { return list_.index.data() + (shared_ ? 0 : list_.start[column]); }
  Index count(Index column) const {
    return shared_ ? list_.size() : list_.start[column + 1] - list_.start[column];
  }
  Index size() const { return list_.size(); }

 private:
  bool shared_;
  SparseMatrix list_;
};

// What a row's score is made from. The first four do not change in a shuffle.
struct RowSums {
  double dyads = 0.0;
  double mean = 0.0;     // of the total, under permutation
  double least = 0.0;    // below which the total cannot fall
  double squares = 0.0;  // of the values about their columns' means
  double total = 0.0;

  void add_zero(double column_mean, double column_least) {
    dyads += 1.0;
    mean += column_mean;
    least += column_least;
    squares += column_mean * column_mean;
  }

  void set(double value, double column_mean) {
    total += value;
    squares += value * (value - 2.0 * column_mean);
  }

  // The log of the total over its mean, in the row's own standard errors. On that scale a bursty
  // row is not far out whether or not it had its bursts. `padding` keeps an empty row finite.
  double score(double padding) const {
    if (dyads == 0.0) return 0.0;
    const double variance = std::max(squares - (total - mean) * (total - mean) / dyads, 0.0);
    const double padded = std::max(total - least, 0.0) + padding;
    return std::abs(std::log(padded / (mean - least + padding))) * padded /
           std::sqrt(variance + padding * padding);
  }
};

// The sums of rows that hold only zeros. It also finds the columns' `means`.
std::vector<RowSums> empty_rows(const SparseMatrix& values, Places& places,
                                std::vector<double>& means) {
  std::vector<RowSums> rows(places.shared() ? 1 : values.rows);
  for (Index column = 0; column < values.columns; ++column) {
    const Index count = places.count(column);
    double least = 0.0;
    for (Index k = values.start[column]; k < values.start[column + 1]; ++k) {
      means[column] += values.value[k] / count;
      least = std::min(least, values.value[k]);
    }
    for (Index k = 0; k < (places.shared() ? 1 : count); ++k) {
      rows[places.rows(column)[k]].add_zero(means[column], least);
    }
  }
  rows.resize(values.rows, RowSums(rows.front()));
  return rows;
}

}  // namespace

std::vector<double> row_dispersions(const Network& network, bool bursty, int replicates,
                                    std::uint64_t key, Executor& executor) {
  SparseMatrix values = links(network);
  // In units of the mean link, no square overflows.
  double unit = 0.0;
  for (const double value : values.value) unit += std::abs(value) / values.size();
  for (double& value : values.value) value /= unit;
  Places places(network);
  std::vector<double> means(values.columns);
  const std::vector<RowSums> empty = empty_rows(values, places, means);
  // rows_of(column) gives the rows that get the column's values.
  const auto dispersion = [&](std::vector<RowSums>& rows, const auto& rows_of) {
    constexpr double kHalfLink = 0.5;
    rows = empty;
    for (Index column = 0; column < values.columns; ++column) {
      const Index* row = rows_of(column);
      for (Index k = values.start[column]; k < values.start[column + 1]; ++k) {
        rows[*row++].set(values.value[k], means[column]);
      }
    }
    double total = 0.0;
    for (const RowSums& row : rows) {
      total += bursty ? row.score(kHalfLink) : (row.total - row.mean) * (row.total - row.mean);
    }
    return total;
  };
  std::vector<RowSums> seen;
  const double observed =
      dispersion(seen, [&](Index column) { return values.index.data() + values.start[column]; });

  const Offset cost = Offset{values.size()} + network.rows + network.columns;
  // Each task copies the places, so it must shuffle enough to pay for that.
  const Offset task_cost = std::max(kTaskCost, Offset{places.size()});
  const auto start = [&](Stream& stream) {
    return [&, own = places, rows = empty]() mutable {
      return dispersion(rows, [&](Index column) {
        const Index count = values.start[column + 1] - values.start[column];
        sample_to_front(own.rows(column), own.count(column), count, stream);
        return own.rows(column);
      });
    };
  };
  return replicate(observed, replicates, task_cost / cost, key, executor, start);
}

}  // namespace exchnet::null
