#include "core/index/trophic.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

#include "core/base/eigen_solvers.h"

namespace exchnet::index {
namespace {

constexpr double kUndefined = std::numeric_limits<double>::quiet_NaN();

// The mean of term(prey) over a diet.
template <typename Term>
double diet_mean(const SparseView& diets, Index node, const Term& term) {
  double sum = 0;
  double weight = 0;
  for (Index k = diets.start[node]; k < diets.start[node + 1]; ++k) {
    sum += diets.value[k] * term(diets.index[k]);
    weight += diets.value[k];
  }
  return weight > 0 ? sum / weight : kUndefined;
}

// Marks everything that the marked nodes feed, at any remove, and lists them all, nearest first.
std::vector<Index> spread(const SparseMatrix& consumers, std::vector<char>& marked) {
  std::vector<Index> queue;
  for (Index node = 0; node < consumers.columns; ++node) {
    if (marked[node] != 0) queue.push_back(node);
  }
  for (std::size_t next = 0; next < queue.size(); ++next) {
    for (Index k = consumers.start[queue[next]]; k < consumers.start[queue[next] + 1]; ++k) {
      const Index consumer = consumers.index[k];
      if (std::exchange(marked[consumer], 1) == 0) queue.push_back(consumer);
    }
  }
  return queue;
}

// The nodes that have a level, in order of their distance from a basal one.
std::vector<Index> with_level(const SparseView& diets, const SparseMatrix& consumers) {
  std::vector<char> marked(diets.columns);
  for (Index node = 0; node < diets.columns; ++node) {
    marked[node] = static_cast<char>(diets.start[node] == diets.start[node + 1]);
  }
  std::vector<Index> fed = spread(consumers, marked);
  for (char& mark : marked) mark = static_cast<char>(mark == 0);
  spread(consumers, marked);
  const auto is_marked = [&](Index node) { return marked[node] != 0; };
  fed.erase(std::remove_if(fed.begin(), fed.end(), is_marked), fed.end());
  return fed;
}

// The levels of the nodes that no loop feeds, each after its prey's. The others are left NaN.
std::vector<double> levels_below_loops(const SparseView& diets, const SparseMatrix& consumers) {
  std::vector<double> levels(diets.columns, kUndefined);
  std::vector<Index> waiting(diets.columns);
  std::vector<Index> queue;
  for (Index node = 0; node < diets.columns; ++node) {
    waiting[node] = diets.start[node + 1] - diets.start[node];
    if (waiting[node] > 0) continue;
    levels[node] = 1;
    queue.push_back(node);
  }
  for (std::size_t next = 0; next < queue.size(); ++next) {
    for (Index k = consumers.start[queue[next]]; k < consumers.start[queue[next] + 1]; ++k) {
      const Index node = consumers.index[k];
      if (--waiting[node] > 0) continue;
      levels[node] = 1 + diet_mean(diets, node, [&](Index prey) { return levels[prey]; });
      queue.push_back(node);
    }
  }
  return levels;
}

using System = Eigen::SparseMatrix<double, Eigen::RowMajor>;

// Elimination would fill a large system in, so that is solved by iteration.
Eigen::VectorXd solve(const System& system, const Eigen::VectorXd& known, Executor& executor) {
  constexpr Index kMostEliminated = 300;
  if (system.rows() <= kMostEliminated) return Eigen::MatrixXd(system).partialPivLu().solve(known);
  constexpr double kTolerance = 1e-13;
  constexpr int kRestarts = 200;
  constexpr Offset kStepsPerPoll = 100'000'000;
  Eigen::BiCGSTAB<System, Eigen::IdentityPreconditioner> solver(system);
  solver.setMaxIterations(
      std::clamp<Offset>(kStepsPerPoll / (system.nonZeros() + system.rows()), 10, 100));
  // Sweeps of Gauss and Seidel always converge, if slowly, and so recover from a breakdown.
  const System above = system.triangularView<Eigen::StrictlyUpper>();
  Eigen::VectorXd levels = known;
  const auto error = [&](const Eigen::VectorXd& guess) { return (system * guess - known).norm(); };
  for (int restart = 0; restart < kRestarts; ++restart) {
    executor.poll();
    levels = system.triangularView<Eigen::Lower>().solve(known - above * levels).eval();
    if (error(levels) <= kTolerance * levels.norm()) return levels;
    const Eigen::VectorXd found = solver.solveWithGuess(known, levels);
    if (error(found) < error(levels)) levels = found;
  }
  throw LimitError(
      "The trophic levels did not converge: the network has very long loops, or nearly closed "
      "ones. Ask for other indices.");
}

}  // namespace

std::vector<double> trophic_levels(const SparseView& diets, Executor& executor) {
  const SparseMatrix consumers = transpose(diets);
  std::vector<double> levels = levels_below_loops(diets, consumers);
  std::vector<Index> open;
  std::vector<Index> place(diets.columns, -1);
  // In this order a sweep carries the levels all the way round a loop.
  for (const Index node : with_level(diets, consumers)) {
    if (!std::isnan(levels[node])) continue;
    place[node] = static_cast<Index>(open.size());
    open.push_back(node);
  }
  if (open.empty()) return levels;

  const auto size = static_cast<Index>(open.size());
  std::vector<Eigen::Triplet<double>> entries;
  Eigen::VectorXd known(size);
  for (const Index node : open) {
    const Index first = diets.start[node];
    const Index end = diets.start[node + 1];
    const double total = std::accumulate(diets.value + first, diets.value + end, 0.0);
    entries.emplace_back(place[node], place[node], 1);
    for (Index k = first; k < end; ++k) {
      const Index prey = place[diets.index[k]];
      if (prey >= 0) entries.emplace_back(place[node], prey, -diets.value[k] / total);
    }
    known(place[node]) =
        1 + diet_mean(diets, node, [&](Index prey) { return place[prey] < 0 ? levels[prey] : 0; });
  }
  System system(size, size);
  system.setFromTriplets(entries.begin(), entries.end());
  const Eigen::VectorXd solved = solve(system, known, executor);
  // A loop that is closed to within rounding has no more of a level than one that is closed.
  constexpr double kHighest = 1e12;
  for (const Index node : open) {
    const double level = solved(place[node]);
    if (level >= 1 && level < kHighest) levels[node] = level;
  }
  return levels;
}

std::vector<double> omnivories(const SparseView& diets, const std::vector<double>& levels) {
  // Rounding error must not pass for omnivory.
  constexpr double kLeast = 1e-20;
  std::vector<double> variances(diets.columns);
  for (Index node = 0; node < diets.columns; ++node) {
    const double variance = diet_mean(
        diets, node, [&](Index prey) { return std::pow(levels[prey] + 1 - levels[node], 2); });
    variances[node] = variance < kLeast ? 0 : variance;
  }
  return variances;
}

}  // namespace exchnet::index
