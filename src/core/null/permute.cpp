#include "core/null/permute.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/base/random.h"
#include "core/base/replicates.h"
#include "core/family/noise.h"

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

  // What a value adds, in the place of a 0.
  struct Part {
    double total;
    double squares;
  };
  static Part of(double value, double column_mean) {
    return {value, value * (value - 2.0 * column_mean)};
  }
  void add(const Part& part) {
    total += part.total;
    squares += part.squares;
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

// Divides by the mean size of a value that is not 0, so that no square overflows.
void rescale(ColumnValues& values) {
  SparseMatrix& listed = values.listed;
  PooledZeros& zeros = values.zeros;
  double sum = 0.0;
  double count = 0.0;
  const auto add = [&](double value, double times) {
    sum += times * std::abs(value);
    count += value != 0.0 ? times : 0.0;
  };
  for (const double value : listed.value) add(value, 1);
  for (Index column = 0; column < listed.columns; ++column) {
    add(zeros.mean[column], listed.rows - (listed.start[column + 1] - listed.start[column]));
  }
  const double unit = sum > 0.0 ? sum / count : 1.0;
  for (auto* part : {&listed.value, &zeros.mean, &zeros.least, &zeros.row_totals}) {
    for (double& value : *part) value /= unit;
  }
  for (auto* part : {&zeros.variance, &zeros.row_squares}) {
    for (double& value : *part) value = value / unit / unit;
  }
}

// The sums of rows that hold only zeros. It also finds the columns' `means`.
std::vector<RowSums> empty_rows(const ColumnValues& values, Places& places,
                                std::vector<double>& means) {
  const SparseMatrix& listed = values.listed;
  std::vector<RowSums> rows(places.shared() ? 1 : listed.rows);
  for (Index column = 0; column < listed.columns; ++column) {
    const Index count = places.count(column);
    const double zero = values.zeros.mean[column];
    double least = values.zeros.least[column];
    means[column] = zero;
    for (Index k = listed.start[column]; k < listed.start[column + 1]; ++k) {
      means[column] += (listed.value[k] - zero) / count;
      least = std::min(least, listed.value[k]);
    }
    for (Index k = 0; k < (places.shared() ? 1 : count); ++k) {
      rows[places.rows(column)[k]].add_zero(means[column], least);
    }
  }
  rows.resize(listed.rows, RowSums(rows.front()));
  return rows;
}

double dispersion(const std::vector<RowSums>& rows, bool bursty) {
  constexpr double kHalfLink = 0.5;
  double total = 0.0;
  for (const RowSums& row : rows) {
    total += bursty ? row.score(kHalfLink) : (row.total - row.mean) * (row.total - row.mean);
  }
  return total;
}

}  // namespace

std::vector<double> row_dispersions(ColumnValues values, const Network& network, bool bursty,
                                    int replicates, std::uint64_t key, Executor& executor) {
  const SparseMatrix& listed = values.listed;
  PooledZeros& zeros = values.zeros;
  for (auto* part : {&zeros.mean, &zeros.variance, &zeros.least}) part->resize(listed.columns);
  for (auto* part : {&zeros.row_totals, &zeros.row_squares}) part->resize(listed.rows);
  rescale(values);
  Places places(network);
  std::vector<double> means(listed.columns);
  std::vector<RowSums> empty = empty_rows(values, places, means);

  std::vector<RowSums> seen = empty;
  RowSums pooled;
  double pooled_variance = 0.0;
  for (Index column = 0; column < listed.columns; ++column) {
    const Index count = listed.start[column + 1] - listed.start[column];
    pooled.add(RowSums::of(zeros.mean[column], means[column]));
    pooled_variance += zeros.variance[column] * (listed.rows - count) / listed.rows;
    for (Index k = listed.start[column]; k < listed.start[column + 1]; ++k) {
      seen[listed.index[k]].add(RowSums::of(listed.value[k], means[column]));
    }
  }
  for (Index row = 0; row < listed.rows; ++row) {
    seen[row].add({zeros.row_totals[row], zeros.row_squares[row]});
    empty[row].add({pooled.total, pooled.squares + pooled_variance});
  }

  const Offset cost = Offset{listed.size()} + network.rows + network.columns;
  // Each task copies the places, so it must shuffle enough to pay for that.
  const Offset task_cost = std::max(kTaskCost, Offset{places.size()});
  const auto start = [&](Stream& stream) {
    return [&, own = places, rows = empty, noise = family::Noise(stream)]() mutable {
      rows = empty;
      for (Index column = 0; column < listed.columns; ++column) {
        const Index first = listed.start[column];
        const Index count = listed.start[column + 1] - first;
        const Index* to = own.rows(column);
        sample_to_front(own.rows(column), own.count(column), count, stream);
        const RowSums::Part zero = RowSums::of(zeros.mean[column], means[column]);
        for (Index k = 0; k < count; ++k) {
          const RowSums::Part link = RowSums::of(listed.value[first + k], means[column]);
          rows[to[k]].add({link.total - zero.total, link.squares - zero.squares});
        }
      }
      for (Index row = 0; pooled_variance > 0.0 && row < listed.rows; ++row) {
        rows[row].total += std::sqrt(pooled_variance) * noise.normal();
      }
      return dispersion(rows, bursty);
    };
  };
  return replicate(dispersion(seen, bursty), replicates, task_cost / cost, key, executor, start);
}

}  // namespace exchnet::null
