#include "core/sbm/dyads.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/eigen.h"

namespace exchnet::sbm {
namespace {

// Keeps products of exponentials finite.
constexpr double kMostExponent = 300;

struct Term {
  double value = 0;
  double slope = 0;      // in the level
  double curvature = 0;  // minus the second derivative
};

// One dyad's log-likelihood, less PairModel::constant(). `rate` is the exponential of `linear`.
Term term(Family family, const Dyads& dyads, Index dyad, double linear, double rate,
          double shared) {
  const double y = dyads.value[dyad];
  switch (family) {
    case Family::binomial: {
      const double trials = dyads.trials[dyad];
      const double miss = 1 / (1 + rate);
      const double expected = trials * rate * miss;
      return {y * linear + trials * std::log(miss), y - expected, expected * miss};
    }
    case Family::poisson:
      return {y * linear - rate, y - rate, rate};
    case Family::negative_binomial: {
      const double share = shared / (shared + rate);
      return {y * linear - (y + shared) * std::log1p(rate / shared), share * (y - rate),
              (y + shared) * share * rate / (shared + rate)};
    }
    case Family::gaussian: {
      const double effort = dyads.effort[dyad];
      const double residual = y - effort * linear;
      return {-residual * residual / (2 * shared), effort * residual / shared,
              effort * effort / shared};
    }
    default: {
      if (y == 0) return {};
      const double shape = family == Family::hurdle ? shared : 1;
      return {-shape * (linear + y / rate), shape * (y / rate - 1), shape * y / rate};
    }
  }
}

}  // namespace

void Dyads::index(const Shape& shape) {
  for (int end = 0; end < shape.ends(); ++end) {
    // A line for each dyad, holding its nodes; the transpose lists each node's dyads.
    SparseMatrix ends(shape.nodes[end], count);
    for (Index dyad = 0; dyad < count; ++dyad) {
      ends.add(node[end][dyad], node[1 - end][dyad]);
      if (shape.undirected()) ends.add(node[1][dyad], node[0][dyad]);
      ends.close_column();
    }
    SparseMatrix& list = incident[end] = transpose(ends);
    list.rows = shape.nodes[1 - end];
    for (Index k = 0; k < list.size(); ++k) {
      list.index[k] = static_cast<Index>(std::exchange(list.value[k], list.index[k]));
    }
  }
}

double link(Family family, double mean) {
  if (family == Family::gaussian) return mean;
  return std::log(family == Family::binomial ? mean / (1 - mean) : mean);
}

// Of the expected log-likelihood: in the levels, in the effects, and across the two.
struct DyadModel::Derivatives {
  Derivatives(Offset pairs, int effects)
      : slope(Eigen::VectorXd::Zero(pairs)),
        curvature(Eigen::VectorXd::Zero(pairs)),
        effect_slope(Eigen::VectorXd::Zero(effects)),
        effect_curvature(Eigen::MatrixXd::Zero(effects, effects)),
        cross(Eigen::MatrixXd::Zero(effects, pairs)) {}

  Eigen::VectorXd slope, curvature, effect_slope;
  Eigen::MatrixXd effect_curvature, cross;
};

// Calls visit(dyad, q, l, weight) for each pair of blocks that a dyad may be in. An undirected pair
// is given in one order.
template <typename Visit>
void DyadModel::for_each_term(const Visit& visit) const {
  const Shape& shape = problem_.shape;
  const Blocks& blocks = memberships_.blocks();
  std::array<SparseMatrix, 2> support;
  for (int side = 0; side < shape.sides(); ++side) {
    for (Index node = 0; node < shape.nodes[side]; ++node) {
      const double* row = memberships_.of(side, node);
      for (int q = 0; q < blocks[side]; ++q) {
        if (row[q] > 0) support[side].add(q, row[q]);
      }
      support[side].close_column();
    }
  }
  const SparseMatrix& rows = support[0];
  const SparseMatrix& columns = support[shape.side_of(1)];
  for (Index dyad = 0; dyad < dyads_.count; ++dyad) {
    if (dyad % 4096 == 0) executor_.poll();
    const Index row = dyads_.node[0][dyad];
    const Index column = dyads_.node[1][dyad];
    for (Index a = rows.start[row]; a < rows.start[row + 1]; ++a) {
      for (Index b = columns.start[column]; b < columns.start[column + 1]; ++b) {
        int q = rows.index[a];
        int l = columns.index[b];
        if (shape.undirected() && q > l) std::swap(q, l);
        visit(dyad, q, l, rows.value[a] * columns.value[b]);
      }
    }
  }
}

DyadModel::DyadModel(const Problem& problem, const Dyads& dyads, const Memberships& memberships,
                     const Parameters& start, Executor& executor)
    : problem_(problem), dyads_(dyads), memberships_(memberships), executor_(executor) {
  const Family family = problem.model.family;
  const Offset pairs = pair(0, memberships.blocks()[1]);
  Parameters first{std::vector<double>(pairs, 0.0), start.effects, start.nuisance};
  first.effects.resize(dyads.covariate_count, 0.0);
  set_parameters(first);
  if (family == Family::gaussian) return;

  // Each level starts at a ratio of sums, which is the estimate itself in the simplest cases.
  std::vector<std::array<double, 2>> sums(pairs, {1e-10, 1e-10});
  const bool counts = family == Family::poisson || family == Family::negative_binomial;
  for_each_term([&](Index dyad, int q, int l, double weight) {
    const double y = dyads.value[dyad];
    auto& [top, bottom] = sums[pair(q, l)];
    if (counts || family == Family::binomial) {
      top += weight * y;
      bottom += weight * scales_[dyad] * (counts ? 1 : dyads.trials[dyad] - y);
    } else if (y > 0) {
      top += weight * y / scales_[dyad];
      bottom += weight;
    }
  });
  for (Offset at = 0; at < pairs; ++at) first.levels[at] = std::log(sums[at][0] / sums[at][1]);
  set_parameters(std::move(first));
}

void DyadModel::set_parameters(Parameters parameters) {
  const bool gaussian = problem_.model.family == Family::gaussian;
  const auto exponential = [](double x) {
    return std::exp(std::clamp(x, -kMostExponent, kMostExponent));
  };
  if (offsets_.empty() || parameters.effects != parameters_.effects) {
    offsets_.resize(dyads_.count);
    scales_.resize(dyads_.count);
    for (Index dyad = 0; dyad < dyads_.count; ++dyad) {
      double offset = gaussian || dyads_.effort[dyad] == 1 ? 0 : std::log(dyads_.effort[dyad]);
      for (int k = 0; k < dyads_.covariate_count; ++k) {
        offset += parameters.effects[k] * dyads_.covariates[Offset{k} * dyads_.count + dyad];
      }
      offsets_[dyad] = offset;
      scales_[dyad] = exponential(offset);
    }
  }
  parameters_ = std::move(parameters);
  const Blocks& blocks = memberships_.blocks();
  for (int end = 0; end < 2; ++end) {
    levels_[end].assign(Offset{blocks[1 - end]} * padded(blocks[end]), 0.0);
  }
  for (int l = 0; l < blocks[1]; ++l) {
    for (int q = 0; q < blocks[0]; ++q) {
      double& level = parameters_.levels[pair(q, l)];
      if (problem_.shape.undirected() && q > l) level = parameters_.levels[pair(l, q)];
      levels_[0][l * padded(blocks[0]) + q] = levels_[1][q * padded(blocks[1]) + l] = level;
    }
  }
  for (int end = 0; end < 2; ++end) {
    rates_[end].resize(levels_[end].size());
    std::transform(levels_[end].begin(), levels_[end].end(), rates_[end].begin(), exponential);
  }
}

void DyadModel::add_scores(int side, Index node, double* scores) const {
  const Shape& shape = problem_.shape;
  const Family family = problem_.model.family;
  const Blocks& blocks = memberships_.blocks();
  const Kernels& kernels = choose_kernels(executor_.vectorised());
  const double shared = parameters_.nuisance.dispersion;
  const int width = padded(blocks[side]);
  executor_.poll();
  for (int end = side; end < side + shape.views(); ++end) {
    const SparseMatrix& list = dyads_.incident[end];
    for (Index k = list.start[node]; k < list.start[node + 1]; ++k) {
      const auto dyad = static_cast<Index>(list.value[k]);
      const double y = dyads_.value[dyad];
      const double* partner = memberships_.of(shape.side_of(1 - end), list.index[k]);
      for (int far = 0; far < blocks[1 - end]; ++far) {
        const double weight = partner[far];
        if (weight == 0) continue;
        const double* levels = &levels_[end][Offset{far} * width];
        const double* rates = &rates_[end][Offset{far} * width];
        if (family != Family::binomial && family != Family::negative_binomial) {
          for (int q = 0; q < blocks[side]; ++q) {
            scores[q] += weight * term(family, dyads_, dyad, levels[q] + offsets_[dyad],
                                       rates[q] * scales_[dyad], shared)
                                      .value;
          }
          continue;
        }
        // These two families need a logarithm for each block, which the kernel does in packs.
        const bool binomial = family == Family::binomial;
        kernels.subtract_log1p(rates, scales_[dyad] / (binomial ? 1 : shared),
                               weight * (binomial ? dyads_.trials[dyad] : y + shared), width,
                               scores);
        for (int q = 0; y != 0 && q < blocks[side]; ++q) scores[q] += weight * y * levels[q];
      }
    }
  }
}

double DyadModel::evaluate(Derivatives* derivatives) const {
  const int width = padded(memberships_.blocks()[0]);
  const int effects = dyads_.covariate_count;
  double total = problem_.model.constant(parameters_.nuisance);
  for_each_term([&](Index dyad, int q, int l, double weight) {
    const Offset at = Offset{l} * width + q;
    const Term own = term(problem_.model.family, dyads_, dyad, levels_[0][at] + offsets_[dyad],
                          rates_[0][at] * scales_[dyad], parameters_.nuisance.dispersion);
    total += weight * own.value;
    if (derivatives == nullptr) return;
    derivatives->slope[pair(q, l)] += weight * own.slope;
    derivatives->curvature[pair(q, l)] += weight * own.curvature;
    const double* x = dyads_.covariates + dyad;
    for (Offset a = 0; a < effects; ++a) {
      const double bend = weight * own.curvature * x[a * dyads_.count];
      derivatives->effect_slope[a] += weight * own.slope * x[a * dyads_.count];
      derivatives->cross(a, pair(q, l)) += bend;
      for (Offset b = 0; b <= a; ++b)
        derivatives->effect_curvature(a, b) += bend * x[b * dyads_.count];
    }
  });
  return total;
}

// One Newton step in the levels and effects, halved until it helps. Returns the new value.
double DyadModel::step_levels(double* gain) {
  constexpr int kMostHalvings = 12;
  const Parameters start = parameters_;
  Derivatives at(static_cast<Offset>(start.levels.size()), dyads_.covariate_count);
  const double current = evaluate(&at);
  const Eigen::VectorXd inverse =
      (at.curvature.array() + 1e-14 * at.curvature.sum() + 1e-300).inverse();
  // The levels' own curvature is diagonal, so they are solved out first. The ridge holds an effect
  // that the blocks already explain.
  Eigen::VectorXd effect_step = Eigen::VectorXd::Zero(dyads_.covariate_count);
  if (dyads_.covariate_count > 0) {
    Eigen::MatrixXd reduced =
        at.effect_curvature - (at.cross * inverse.asDiagonal()).lazyProduct(at.cross.transpose());
    reduced.diagonal() += 1e-9 * at.effect_curvature.diagonal();
    effect_step = reduced.ldlt().solve(at.effect_slope -
                                       at.cross.lazyProduct(inverse.cwiseProduct(at.slope)));
  }
  const Eigen::VectorXd level_step =
      inverse.cwiseProduct(at.slope - at.cross.transpose().lazyProduct(effect_step));
  // Far from its maximum an exponential is nothing like a parabola.
  const double most = problem_.model.family == Family::gaussian ? HUGE_VAL : 4;
  double length = 1;
  *gain = 0;
  if (at.slope.dot(level_step) + at.effect_slope.dot(effect_step) < 1e-14) return current;
  for (int halving = 0; halving < kMostHalvings; ++halving, length /= 2) {
    Parameters trial = start;
    for (Offset k = 0; k < level_step.size(); ++k) {
      trial.levels[k] += length * std::clamp(level_step[k], -most, most);
    }
    for (Offset k = 0; k < effect_step.size(); ++k) {
      trial.effects[k] += length * std::clamp(effect_step[k], -most, most);
    }
    set_parameters(std::move(trial));
    const double value = evaluate(nullptr);
    if (value >= current) {
      *gain = value - current;
      return value;
    }
    if (current - value < 1e-12 * std::abs(current)) break;
  }
  set_parameters(start);
  return current;
}

// One Newton step in the log of the dispersion, from differences. Returns the new value.
double DyadModel::step_dispersion(double current) {
  constexpr double kWidth = 1e-3;
  constexpr double kLongest = 2;
  double& dispersion = parameters_.nuisance.dispersion;
  const double start = dispersion;
  const auto at = [&](double step) {
    dispersion = start * std::exp(step);
    return evaluate(nullptr);
  };
  const double above = at(kWidth);
  const double below = at(-kWidth);
  const double slope = (above - below) / (2 * kWidth);
  const double curvature = (2 * current - above - below) / (kWidth * kWidth);
  const bool gaussian = problem_.model.family == Family::gaussian;
  const double least = gaussian ? 1e-12 * problem_.nuisance.dispersion : kLeastShape;
  double step = slope / std::max(curvature, std::abs(slope) / kLongest + 1e-300);
  step =
      std::clamp(step, std::log(least / start), gaussian ? kLongest : std::log(kMostShape / start));
  for (; std::abs(step * slope) > 1e-11; step /= 4) {
    const double value = at(step);
    if (value >= current) return value;
  }
  dispersion = start;
  return current;
}

double DyadModel::maximise(bool fully) {
  constexpr int kMostSteps = 100;
  double value = 0;
  for (int step = 0; step < (fully ? kMostSteps : 1); ++step) {
    double gain = 0;
    value = step_levels(&gain);
    if (problem_.model.has_dispersion()) {
      const double before = std::exchange(value, step_dispersion(value));
      gain += value - before;
    }
    if (gain < 1e-9 + 1e-11 * std::abs(value)) break;
  }
  return value;
}

}  // namespace exchnet::sbm
