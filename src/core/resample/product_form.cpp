#include "core/resample/product_form.h"

#include <algorithm>
#include <cmath>

#include "core/base/eigen.h"
#include "core/resample/replicates.h"

namespace exchnet::resample {
namespace {

using Matrix = Eigen::MatrixXd;
using Vector = Eigen::VectorXd;
using View = Eigen::Map<const Matrix>;

// Iterative proportional fitting. One round is exact if the exposure is itself of product form.
Matrix fit_means(const View& values, const View& exposure) {
  constexpr int kMostRounds = 100;
  constexpr double kTolerance = 1e-8;
  const auto divide = [](const Vector& totals, const Vector& expected) -> Vector {
    return (totals.array() > 0.0).select(totals.array() / expected.array(), 0.0);
  };
  const Vector row_totals = values.rowwise().sum();
  const Vector column_totals = values.colwise().sum();
  Vector expected = exposure.rowwise().sum();
  Vector rows;
  Vector columns;
  for (int round = 0; round < kMostRounds; ++round) {
    rows = divide(row_totals, expected);
    columns = divide(column_totals, exposure.transpose() * rows);
    expected = exposure * columns;
    const double misfit = (rows.cwiseProduct(expected) - row_totals).lpNorm<1>();
    if (misfit <= kTolerance * row_totals.sum()) break;
  }
  return rows.asDiagonal() * exposure * columns.asDiagonal();
}

// The sum of x[i, j] x[i, l] x[k, j] x[k, l] over i < k and j != l.
double cycle_sum(const Matrix& x, Executor& executor) {
  // Columns are added in slices, so that a large product can be interrupted.
  const Eigen::Index slice = std::max<Eigen::Index>(8, 100'000'000 / (x.rows() * x.rows()));
  Matrix gram = Matrix::Zero(x.rows(), x.rows());
  for (Eigen::Index first = 0; first < x.cols(); first += slice) {
    gram.selfadjointView<Eigen::Lower>().rankUpdate(
        x.middleCols(first, std::min(slice, x.cols() - first)));
    executor.poll();
  }
  gram.diagonal().setZero();
  double same_column = 0.0;
  for (Eigen::Index column = 0; column < x.cols(); ++column) {
    double above = 0.0;
    for (Eigen::Index row = 0; row < x.rows(); ++row) {
      const double square = x(row, column) * x(row, column);
      same_column += square * above;
      above += square;
    }
  }
  return gram.squaredNorm() - same_column;
}

double cycle_statistic(const View& values, const View& exposure, Executor& executor) {
  Matrix residuals = fit_means(values, exposure);
  auto means = residuals.array();
  means = (means > 0.0).select((values.array() - means) / means.sqrt(), 0.0);
  // Of an exact fit, only rounding error is left.
  if (residuals.squaredNorm() <= 1e-14 * values.sum()) return 0.0;
  residuals /= residuals.cwiseAbs().maxCoeff();
  const double cycles = cycle_sum(residuals, executor);
  residuals = residuals.cwiseAbs2();
  const double squares = cycle_sum(residuals, executor);
  // Each cycle has been counted twice.
  return squares > 0.0 ? cycles / std::sqrt(2.0 * squares) : 0.0;
}

}  // namespace

std::vector<double> product_means(const Table& table) {
  const Matrix means = fit_means(View(table.values, table.rows, table.columns),
                                 View(table.exposure, table.rows, table.columns));
  return {means.data(), means.data() + means.size()};
}

std::vector<double> cycle_statistics(const Table& table, const simulate::Distribution& distribution,
                                     int replicates, std::uint64_t key, Executor& executor) {
  const View values(table.values, table.rows, table.columns);
  const View exposure(table.exposure, table.rows, table.columns);
  const std::vector<double> means = product_means(table);
  const auto start = [&](Stream& stream) {
    return [&, sample = simulate::ValueSampler(distribution, stream), drawn = means]() mutable {
      for (std::size_t cell = 0; cell < means.size(); ++cell) {
        if (means[cell] > 0.0) drawn[cell] = sample(means[cell]);
      }
      return cycle_statistic(View(drawn.data(), table.rows, table.columns), exposure, executor);
    };
  };
  return replicate(cycle_statistic(values, exposure, executor), replicates,
                   kTaskCost / (values.size() + 1), key, executor, start);
}

}  // namespace exchnet::resample
