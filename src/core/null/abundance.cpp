#include "core/null/abundance.h"

#include <algorithm>
#include <boost/random/gamma_distribution.hpp>
#include <cmath>

#include "core/base/eigen.h"
#include "core/index/entropy.h"

namespace exchnet::null {
namespace {

using index::Web;

// Each pair has a gamma-distributed liking. Left unscaled, the likings would move the nodes' totals
// so much that no test had power.
Links clumped_visits(const Web& web, double shape, Stream& stream, Executor& executor) {
  // A small shape underflows, and a whole line of zeros could not be scaled.
  constexpr double kLeastLiking = 1e-60;
  const Index rows = web.guild[0].size();
  const Index columns = web.guild[1].size();
  const Eigen::Map<const Eigen::ArrayXd> row_totals(web.guild[0].total.data(), rows);
  const Eigen::Map<const Eigen::Array<double, 1, Eigen::Dynamic>> column_totals(
      web.guild[1].total.data(), columns);

  std::vector<double> cells(static_cast<std::size_t>(rows) * columns);
  Eigen::Map<Eigen::ArrayXXd> means(cells.data(), rows, columns);
  boost::random::gamma_distribution<double> liking(shape);
  for (Index column = 0; column < columns; ++column) {
    executor.poll();
    for (Index row = 0; row < rows; ++row) {
      means(row, column) = std::max(liking(stream), kLeastLiking) * column_totals(column);
    }
  }
  means.colwise() *= (row_totals / means.rowwise().sum()).eval();
  means.rowwise() *= (column_totals / means.colwise().sum()).eval();
  means.colwise() *= (row_totals / means.rowwise().sum()).eval();

  const std::vector<double> counts = deal(web.total, cells, stream);
  Links links;
  for (std::size_t cell = 0; cell < counts.size(); ++cell) {
    if (counts[cell] == 0) continue;
    links.push_back(
        {{static_cast<Index>(cell % rows), static_cast<Index>(cell / rows)}, counts[cell]});
  }
  return links;
}

}  // namespace

WebModel abundance_model(const index::Survey& survey, const Web& web, std::uint64_t key,
                         Executor& executor) {
  constexpr int kHalvings = 10;
  constexpr Index kDrawsPerStep = 24;
  // The logs of the shapes: from one partner for each node, to Poisson counts.
  double low = -5;
  double high = 7;
  const double target = index::mutual_information(web);
  for (int step = 0; step < kHalvings; ++step) {
    const double middle = (low + high) / 2;
    std::vector<double> drawn(kDrawsPerStep);
    executor.for_each(drawn.size(), [&](std::size_t task, int /*worker*/) {
      Stream stream(key, task);
      const index::Survey own(
          in_survey(clumped_visits(web, std::exp(middle), stream, executor), survey, web));
      drawn[task] = index::mutual_information(Web(index::Subsample(own)));
    });
    (Eigen::Map<Eigen::ArrayXd>(drawn.data(), kDrawsPerStep).mean() < target ? high : low) = middle;
  }
  return [shape = std::exp((low + high) / 2)](const Web& from, Stream& stream, Executor& host) {
    return clumped_visits(from, shape, stream, host);
  };
}

}  // namespace exchnet::null
