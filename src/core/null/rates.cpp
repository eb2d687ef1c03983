#include "core/null/rates.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <map>
#include <utility>

#include "core/null/presence.h"

namespace exchnet::null {
namespace {

struct Residual {
  bool binary;
  double overdispersion;

  double operator()(double value, double mean) const {
    if (mean == 0) return 0;
    if (!binary) return (value - mean) / std::sqrt(mean * (1 + overdispersion * mean));
    const double chance = -std::expm1(-mean);
    const double variance = chance * std::exp(-mean);
    return (value - chance) / std::sqrt(std::max(variance, std::numeric_limits<double>::min()));
  }
};

// Weights as shares of the two nearest rungs of a ladder, whose rungs are 2% apart.
struct Ladder {
  struct Share {
    Index rung = 0;
    double part = 0;
  };
  std::vector<double> height;
  std::vector<std::array<Share, 2>> shares;

  explicit Ladder(const std::vector<double>& weights) : shares(weights.size()) {
    constexpr double kStep = 0.02;
    std::map<double, Index> rungs;
    const auto rung_at = [&](double level) {
      const auto [place, added] = rungs.try_emplace(level, static_cast<Index>(height.size()));
      if (added) height.push_back(std::exp(kStep * level));
      return place->second;
    };
    for (std::size_t node = 0; node < weights.size(); ++node) {
      if (!(weights[node] > 0)) continue;
      const double level = std::log(weights[node]) / kStep;
      const double below = std::floor(level);
      shares[node] = {{{rung_at(below), below + 1 - level}, {rung_at(below + 1), level - below}}};
    }
  }
};

// For each node of `own`, the sum over those of `other` of factor x term(the pair's mean).
template <typename Term>
std::vector<double> pair_sums(const Ladder& own, const Ladder& other,
                              const std::vector<double>& factors, const Term& term,
                              Executor& executor) {
  std::vector<double> mass(other.height.size(), 0.0);
  for (std::size_t node = 0; node < factors.size(); ++node) {
    for (const auto& [rung, part] : other.shares[node]) mass[rung] += part * factors[node];
  }
  std::vector<double> at_rung(own.height.size(), 0.0);
  executor.for_each(at_rung.size(), [&](std::size_t rung, int /*worker*/) {
    for (std::size_t k = 0; k < mass.size(); ++k) {
      at_rung[rung] += mass[k] * term(own.height[rung] * other.height[k]);
    }
  });
  std::vector<double> sums(own.shares.size(), 0.0);
  for (std::size_t node = 0; node < sums.size(); ++node) {
    for (const auto& [rung, part] : own.shares[node]) sums[node] += part * at_rung[rung];
  }
  return sums;
}

// The zeros of a complete web, from sums over all its dyads less those over its links.
PooledZeros pool_zeros(const DyadTable& table, const Weights& weights, const Residual& residual,
                       Executor& executor) {
  const SparseMatrix& list = table.values;
  // A column that is listed in full has nothing to pool.
  std::vector<double> pooled = weights.columns;
  for (Index column = 0; column < list.columns; ++column) {
    if (list.start[column + 1] - list.start[column] == list.rows) pooled[column] = 0;
  }
  const Ladder rows(weights.rows);
  const Ladder columns(pooled);
  const auto plain = [&](double mean) { return residual(0, mean); };
  const auto squared = [&](double mean) { return std::pow(residual(0, mean), 2); };
  const std::vector<double> every_row(list.rows, 1.0);
  const std::vector<double> every_column(list.columns, 1.0);
  PooledZeros zeros{pair_sums(columns, rows, every_row, plain, executor),
                    pair_sums(columns, rows, every_row, squared, executor),
                    {},
                    pair_sums(rows, columns, every_column, plain, executor),
                    pair_sums(rows, columns, every_column, squared, executor)};
  std::vector<double> column_means = zeros.mean;
  table.for_each([&](Index k, Index row, Index column) {
    const double mean = weights.rows[row] * pooled[column];
    zeros.mean[column] -= plain(mean);
    zeros.variance[column] -= squared(mean);
    column_means[column] += residual(list.value[k], mean) - plain(mean);
  });
  const double longest = *std::max_element(weights.rows.begin(), weights.rows.end());
  for (Index column = 0; column < list.columns; ++column) {
    const Index count = list.rows - (list.start[column + 1] - list.start[column]);
    const double mean = zeros.mean[column] = count > 0 ? zeros.mean[column] / count : 0;
    zeros.variance[column] =
        count > 0 ? std::max(zeros.variance[column] / count - mean * mean, 0.0) : 0;
    zeros.least.push_back(plain(longest * pooled[column]));
    column_means[column] /= list.rows;
  }
  const std::vector<double> products = pair_sums(rows, columns, column_means, plain, executor);
  for (Index row = 0; row < list.rows; ++row) zeros.row_squares[row] -= 2 * products[row];
  table.for_each([&](Index /*entry*/, Index row, Index column) {
    const double value = plain(weights.rows[row] * pooled[column]);
    zeros.row_totals[row] -= value;
    zeros.row_squares[row] -= value * (value - 2 * column_means[column]);
  });
  return zeros;
}

// The residual of a 0 in a 0/1 web grows too steeply with its mean for the ladder. So the columns
// that reach a large mean have their zeros listed.
void list_steep_columns(DyadTable& table, const Weights& weights) {
  constexpr double kLargestMean = 3;
  const double longest = *std::max_element(weights.rows.begin(), weights.rows.end());
  const SparseMatrix& links = table.values;
  SparseMatrix list(links.rows, links.columns);
  for (Index column = 0; column < links.columns; ++column) {
    const bool is_steep = longest * weights.columns[column] > kLargestMean;
    Index row = 0;
    for (Index k = links.start[column]; k < links.start[column + 1]; ++k, ++row) {
      for (; is_steep && row < links.index[k]; ++row) list.add(row, 0);
      list.add(links.index[k], links.value[k]);
    }
    for (; is_steep && row < links.rows; ++row) list.add(row, 0);
    list.close_column();
  }
  table.exposure.assign(list.size(), 1);
  table.values = std::move(list);
}

}  // namespace

ColumnValues rate_residuals(const Network& network, bool binary, bool whole, Executor& executor) {
  DyadTable table =
      network.mask.missing_count() > 0 ? tabulate_observed(network) : tabulate_dyads(network);
  std::vector<double> effort(network.rows, 1.0);
  if (network.effort.rows != nullptr)
    std::copy_n(network.effort.rows, network.rows, effort.begin());
  Weights weights = binary ? fit_presence(table, effort) : fit_weights(table, effort);
  const Residual residual{
      binary, whole && !binary ? fit_overdispersion(table, weights, false, executor) : 0};
  SparseMatrix& list = table.values;
  for (Index column = 0; binary && column < list.columns; ++column) {
    // A column of nothing but links has no finite fit, and says nothing of the rows.
    const auto first = list.value.begin() + list.start[column];
    const auto end = list.value.begin() + list.start[column + 1];
    const bool has_zero =
        table.unlisted == 0 ? std::find(first, end, 0.0) != end : end - first < list.rows;
    if (!has_zero) weights.columns[column] = 0;
  }
  ColumnValues residuals;
  if (table.unlisted != 0 && binary) list_steep_columns(table, weights);
  if (table.unlisted != 0) residuals.zeros = pool_zeros(table, weights, residual, executor);
  table.for_each([&](Index k, Index row, Index column) {
    list.value[k] =
        residual(list.value[k], table.exposure[k] * weights.rows[row] * weights.columns[column]);
  });
  residuals.listed = std::move(list);
  return residuals;
}

}  // namespace exchnet::null
