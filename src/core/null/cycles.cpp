#include "core/null/cycles.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "core/base/vectors.h"
#include "core/null/wedges.h"

namespace exchnet::null {
namespace {

// The rows whose products with the others are found together.
constexpr Index kBand = 2 * kLanes;

// A matrix that is rows[i] * columns[j] wherever the table lists nothing, and `listed` more where
// it does. The residuals of a sparse web have this form, and so have their squares.
struct ResidualMatrix {
  std::vector<double> rows;
  std::vector<double> columns;
  std::vector<double> listed;

  // Two rows' product is that of their listed parts + cross[i] * rows[k] + rows[i] * cross[k].
  std::vector<double> cross;
};
using ResidualPowers = std::array<ResidualMatrix, 2>;

// The residuals and their squares, scaled so that neither overflows. False for an exact fit, of
// which only rounding error is left.
bool find_residuals(const DyadTable& table, const Weights& weights, ResidualPowers& powers) {
  auto& plain = powers[0];
  auto& squared = powers[1];
  for (const double weight : weights.rows) plain.rows.push_back(std::sqrt(weight));
  for (const double weight : weights.columns) plain.columns.push_back(std::sqrt(weight));
  plain.listed.resize(table.values.size());
  double total = 0;
  double squares = 0;
  table.for_each([&](Index k, Index row, Index column) {
    const double mean = table.exposure[k] * weights.rows[row] * weights.columns[column];
    plain.listed[k] = mean > 0 ? (table.values.value[k] - mean) / std::sqrt(mean) : 0;
    total += table.values.value[k];
    squares += plain.listed[k] * plain.listed[k] -
               table.unlisted * weights.rows[row] * weights.columns[column];
  });
  squares += table.unlisted * std::accumulate(weights.rows.begin(), weights.rows.end(), 0.0) *
             std::accumulate(weights.columns.begin(), weights.columns.end(), 0.0);
  if (!(squares > 1e-14 * total)) return false;

  const double scale = 1 / std::sqrt(squares);
  for (double& factor : plain.rows) factor *= -table.unlisted * scale;
  for (const double factor : plain.rows) squared.rows.push_back(factor * factor);
  squared.columns = weights.columns;
  squared.listed.resize(table.values.size());
  table.for_each([&](Index k, Index row, Index column) {
    const double residual = plain.listed[k] * scale;
    const double unlisted = plain.rows[row] * plain.columns[column];
    plain.listed[k] = residual - unlisted;
    squared.listed[k] = residual * residual - unlisted * unlisted;
  });
  return true;
}

// Sets `cross`, and returns the sum over pairs of rows of the square of what it adds to their
// product.
double unlisted_pairs(const DyadTable& table, ResidualMatrix& residuals) {
  const std::vector<double>& columns = residuals.columns;
  const double half = std::inner_product(columns.begin(), columns.end(), columns.begin(), 0.0) / 2;
  for (const double factor : residuals.rows) residuals.cross.push_back(half * factor);
  table.for_each([&](Index k, Index row, Index column) {
    residuals.cross[row] += residuals.listed[k] * columns[column];
  });
  double total = 0;
  std::array<double, 3> earlier{};
  for (std::size_t row = 0; row < residuals.rows.size(); ++row) {
    const double a = residuals.rows[row];
    const double v = residuals.cross[row];
    total += v * v * earlier[0] + 2 * a * v * earlier[1] + a * a * earlier[2];
    earlier = {earlier[0] + a * a, earlier[1] + a * v, earlier[2] + v * v};
  }
  // Whole bands are read.
  residuals.rows.resize(residuals.rows.size() + kBand);
  residuals.cross.resize(residuals.rows.size());
  return total;
}

// The part of those squared products in which the two columns are the same, and so no cycle.
double single_columns(const SparseMatrix& list, const ResidualMatrix& residuals) {
  double all_squares = 0;
  double all_fourths = 0;
  for (const double factor : residuals.rows) {
    all_squares += factor * factor;
    all_fourths += factor * factor * factor * factor;
  }
  double total = 0;
  for (Index column = 0; column < list.columns; ++column) {
    const double scale = residuals.columns[column];
    double squares = all_squares;
    double fourths = all_fourths;
    double above = 0;
    for (Index k = list.start[column]; k < list.start[column + 1]; ++k) {
      const double factor = residuals.rows[list.index[k]];
      const double value = residuals.listed[k] + factor * scale;
      total += value * value * above;
      above += value * value;
      squares -= factor * factor;
      fourths -= factor * factor * factor * factor;
    }
    const double square = scale * scale;
    total += above * square * squares + square * square * (squares * squares - fourths) / 2;
  }
  return total;
}

// What the listed entries add to the squared products of all pairs of rows, for both powers at
// once. It takes a band of rows at a time, against the earlier rows that share a column with it.
class ListedPairs {
 public:
  ListedPairs(const SparseMatrix& list, const ResidualPowers& powers)
      : list_(list),
        powers_(powers),
        next_entry_(list.start),
        next_column_(list.columns),
        first_column_(list.rows / kBand + 1, kEnd),
        products_(Offset{list.rows} * kWidth, 0.0),
        band_of_(list.rows, kEnd),
        reached_(list.rows + 1) {
    for (Index column = 0; column < list.columns; ++column) enqueue(column);
  }

  std::array<double, 2> run(Executor& executor) {
    for (Index band = 0; band * kBand < list_.rows; ++band) {
      with_best_instructions(executor.vectorised(), [&]() EXCHNET_INLINE_LAMBDA { add(band); });
      if (band % 16 == 15) executor.poll();
    }
    return totals_;
  }

 private:
  static constexpr Index kEnd = -1;
  static constexpr Offset kWidth = Offset{2} * kBand;

  // A column waits for the band of its next entry.
  EXCHNET_ALWAYS_INLINE void enqueue(Index column) {
    if (next_entry_[column] == list_.start[column + 1]) return;
    Index& first = first_column_[list_.index[next_entry_[column]] / kBand];
    next_column_[column] = first;
    first = column;
  }

  EXCHNET_ALWAYS_INLINE void add(Index band) {
    const Index* index = list_.index.data();
    const double* plain = powers_[0].listed.data();
    const double* squared = powers_[1].listed.data();
    Index reached = 0;
    for (Index column = first_column_[band]; column != kEnd;) {
      std::array<double, kWidth> own{};
      Index& end = next_entry_[column];
      for (; end < list_.start[column + 1] && index[end] / kBand == band; ++end) {
        own[index[end] % kBand] = plain[end];
        own[index[end] % kBand + kBand] = squared[end];
      }
      const Pack plain_low = pack(own.data()).lanes;
      const Pack plain_high = pack(own.data() + kLanes).lanes;
      const Pack squared_low = pack(own.data() + kBand).lanes;
      const Pack squared_high = pack(own.data() + kBand + kLanes).lanes;
      for (Index k = list_.start[column], last = end - 1; k < last; ++k) {
        const Index row = index[k];
        if (band_of_[row] != band) band_of_[reached_[reached++] = row] = band;
        double* products = &products_[row * kWidth];
        const double first = plain[k];
        const double second = squared[k];
        pack(products).lanes += plain_low * first;
        pack(products + kLanes).lanes += plain_high * first;
        pack(products + kBand).lanes += squared_low * second;
        pack(products + kBand + kLanes).lanes += squared_high * second;
      }
      const Index done = column;
      column = next_column_[column];
      enqueue(done);
    }
    for (int residuals = 0; residuals < 2; ++residuals) collect(band * kBand, reached, residuals);
  }

  EXCHNET_ALWAYS_INLINE void collect(Index first_row, Index reached, int which) {
    const ResidualMatrix& residuals = powers_[which];
    Pack sums{};
    for (Index place = 0; place < reached; ++place) {
      const Index row = reached_[place];
      double* products = &products_[row * kWidth + Offset{which} * kBand];
      // Within the band, a pair belongs to its later row.
      for (Index lane = 0; lane <= row - first_row; ++lane) products[lane] = 0;
      for (int lane = 0; lane < kBand; lane += kLanes) {
        const Pack unlisted = pack(&residuals.cross[first_row + lane]).lanes * residuals.rows[row] +
                              pack(&residuals.rows[first_row + lane]).lanes * residuals.cross[row];
        sums += pack(products + lane).lanes * (pack(products + lane).lanes + 2 * unlisted);
        pack(products + lane).lanes = Pack{};
      }
    }
    totals_[which] += sum_of(sums);
  }

  const SparseMatrix& list_;
  const ResidualPowers& powers_;
  std::vector<Index> next_entry_;
  std::vector<Index> next_column_;
  std::vector<Index> first_column_;
  std::vector<double> products_;  // of each earlier row with the band's rows, by residuals
  std::vector<Index> band_of_;    // the last band that reached each row
  std::vector<Index> reached_;
  std::array<double, 2> totals_{};
};

// The same from the listed entries' own cycles, and the terms that have one listed column.
std::array<double, 2> listed_by_wedges(const SparseMatrix& list, const ResidualPowers& powers,
                                       Executor& executor) {
  std::array<double, 2> totals = cycle_sums(list, powers[0].listed, powers[1].listed, executor);
  for (int which = 0; which < 2; ++which) {
    const ResidualMatrix& residuals = powers[which];
    totals[which] *= 2;
    for (Index column = 0; column < list.columns; ++column) {
      double squares = 0;
      double with_rows = 0;
      double with_cross = 0;
      for (Index k = list.start[column]; k < list.start[column + 1]; ++k) {
        const double value = residuals.listed[k];
        const double row = residuals.rows[list.index[k]];
        const double cross = residuals.cross[list.index[k]];
        totals[which] += value * (value * squares + 2 * (cross * with_rows + row * with_cross));
        squares += value * value;
        with_rows += value * row;
        with_cross += value * cross;
      }
    }
  }
  return totals;
}

double band_work(const SparseMatrix& list) {
  double work = list.rows + static_cast<double>(list.columns) + list.size();
  for (Index column = 0; column < list.columns; ++column) {
    const Index entries = list.start[column + 1] - list.start[column];
    work += 0.5 * entries * std::min(entries, list.rows / kBand + 1);
  }
  return work;
}

}  // namespace

double cycle_statistic(const DyadTable& table, const Weights& weights, Executor& executor) {
  ResidualPowers powers;
  if (!find_residuals(table, weights, powers)) return 0;
  std::array<double, 2> cycles{};
  for (int residuals = 0; residuals < 2; ++residuals) {
    cycles[residuals] =
        unlisted_pairs(table, powers[residuals]) - single_columns(table.values, powers[residuals]);
  }
  const SparseMatrix& list = table.values;
  const std::array<double, 2> listed = wedge_work(list) < band_work(list)
                                           ? listed_by_wedges(list, powers, executor)
                                           : ListedPairs(list, powers).run(executor);
  // Each cycle has been counted twice.
  const double squares = cycles[1] + listed[1];
  return squares > 0 ? (cycles[0] + listed[0]) / std::sqrt(2 * squares) : 0;
}

double cycle_work(const DyadTable& table) {
  return std::min(wedge_work(table.values), band_work(table.values));
}

}  // namespace exchnet::null
