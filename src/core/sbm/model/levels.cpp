#include "core/sbm/model/levels.h"

#include <numeric>
#include <utility>

#include "core/sbm/model/derivatives.h"
#include "core/sbm/model/dyads.h"

namespace exchnet::sbm {
namespace {

using Eigen::VectorXd;

// The levels' own curvature is diagonal, so they are solved out first. `inverse` is its inverse.
VectorXd step_effects(const Derivatives& at, const VectorXd& inverse,
                      const std::vector<double>& held) {
  Eigen::MatrixXd reduced =
      at.effect_curvature - (at.cross.transpose() * inverse.asDiagonal()).lazyProduct(at.cross);
  // The ridge holds an effect that the blocks already explain.
  reduced.diagonal() += 1e-9 * at.effect_curvature.diagonal();
  VectorXd slope =
      at.effect_slope - at.cross.transpose().lazyProduct(inverse.cwiseProduct(at.slope));
  for (Offset k = 0; k < slope.size(); ++k) {
    if (std::isnan(held[k])) continue;
    reduced.row(k).setZero();
    reduced.col(k).setZero();
    reduced(k, k) = 1;
    slope[k] = 0;
  }
  return reduced.ldlt().solve(slope);
}

// Solves for the densities and the levels in turn, which takes time in proportion to the networks.
// Leaves in `slope` what the levels must still answer.
std::vector<double> step_densities(const std::vector<Derivatives>& networks,
                                   const VectorXd& inverse, VectorXd& slope) {
  constexpr int kMostTurns = 30;
  std::vector<double> step(networks.size(), 0.0);
  for (int turn = 0; turn < kMostTurns; ++turn) {
    const VectorXd levels = inverse.cwiseProduct(slope);
    double gain = 0;
    for (std::size_t k = 0; k < networks.size(); ++k) {
      const Derivatives& at = networks[k];
      const double curvature = at.curvature.sum() + 1e-9;
      const double change = (at.slope.sum() - at.curvature.dot(levels)) / curvature - step[k];
      step[k] += change;
      slope -= change * at.curvature;
      gain += change * change * curvature;
    }
    if (gain < 1e-10) break;
  }
  return step;
}

}  // namespace

LevelModel::LevelModel(const Problem& problem, const Tie& tie,
                       std::vector<LevelLikelihood*> networks, const Blocks& blocks,
                       const Parameters& start)
    : tie_(tie), networks_(std::move(networks)), blocks_(blocks) {
  const Relation& relation = problem.relations[tie.relations.front()];
  if (relation.dyads) held_ = relation.dyads->held;
  Parameters first = start;
  first.levels.assign(Offset{blocks[0]} * blocks[1], 0.0);
  first.effects.resize(held_.size(), 0.0);
  first.densities.resize(tie.own_densities ? networks_.size() : 0, 0.0);
  for (std::size_t k = 0; k < held_.size(); ++k) {
    if (!std::isnan(held_[k])) first.effects[k] = held_[k];
  }
  set_parameters(std::move(first));
  if (!tie.model.values.visit([](auto own) { return own.kQuadratic; })) start_levels();
}

// Each level starts at a ratio of sums, which is the estimate itself in the simplest cases.
void LevelModel::start_levels() {
  Parameters first = parameters_;
  std::vector<double> tops(first.levels.size(), 1e-10);
  std::vector<double> bottoms = tops;
  for (const LevelLikelihood* network : networks_) network->add_start(tops, bottoms);
  for (std::size_t at = 0; at < tops.size(); ++at) {
    first.levels[at] = std::log(tops[at] / bottoms[at]);
  }
  set_parameters(std::move(first));
}

// The densities have the mean 0, and an undirected pair's two orders one level.
void LevelModel::set_parameters(Parameters parameters) {
  parameters_ = std::move(parameters);
  std::vector<double>& levels = parameters_.levels;
  std::vector<double>& densities = parameters_.densities;
  const double mean = std::accumulate(densities.begin(), densities.end(), 0.0) /
                      static_cast<double>(networks_.size());
  for (double& density : densities) density -= mean;
  for (double& level : levels) level += mean;
  for (int q = 0; tie_.shape.undirected() && q < blocks_[0]; ++q) {
    for (int l = 0; l < q; ++l) levels[l * blocks_[0] + q] = levels[q * blocks_[0] + l];
  }
  for (std::size_t k = 0; k < networks_.size(); ++k) {
    networks_[k]->set_parameters(parameters_, densities.empty() ? 0 : densities[k]);
  }
}

double LevelModel::evaluate() const {
  double total = tie_.model.constant(parameters_.nuisance);
  for (const LevelLikelihood* network : networks_) total += network->evaluate(nullptr);
  return total;
}

// Newton's `step`, and the `current` value. Returns the slope along the step.
double LevelModel::find_step(Parameters& step, double& current) const {
  const Derivatives none(static_cast<Offset>(parameters_.levels.size()),
                         static_cast<Offset>(held_.size()));
  std::vector<Derivatives> each(networks_.size(), none);
  VectorXd slope = none.slope;
  VectorXd curvature = none.curvature;
  current = tie_.model.constant(parameters_.nuisance);
  for (std::size_t k = 0; k < each.size(); ++k) {
    current += networks_[k]->evaluate(&each[k]);
    slope += each[k].slope;
    curvature += each[k].curvature;
  }
  const VectorXd inverse = (curvature.array() + 1e-14 * curvature.sum() + 1e-300).inverse();
  VectorXd left = slope;
  double rise = 0;
  if (!held_.empty()) {
    const VectorXd effects = step_effects(each[0], inverse, held_);
    left -= each[0].cross.lazyProduct(effects);
    rise += each[0].effect_slope.dot(effects);
    step.effects.assign(effects.data(), effects.data() + effects.size());
  } else if (tie_.own_densities) {
    step.densities = step_densities(each, inverse, left);
    for (std::size_t k = 0; k < each.size(); ++k) rise += step.densities[k] * each[k].slope.sum();
  }
  const VectorXd levels = inverse.cwiseProduct(left);
  step.levels.assign(levels.data(), levels.data() + levels.size());
  return rise + slope.dot(levels);
}

// One Newton step, halved until it helps. Returns the new value.
double LevelModel::step_levels(double* gain) {
  constexpr int kMostHalvings = 12;
  const Parameters start = parameters_;
  Parameters step;
  double current = 0;
  *gain = 0;
  if (find_step(step, current) < 1e-14) return current;
  // Far from its maximum a log-likelihood may be nothing like a parabola.
  const double most =
      tie_.model.values.visit([](auto own) { return own.kQuadratic ? HUGE_VAL : 4; });
  double length = 1;
  for (int halving = 0; halving < kMostHalvings; ++halving, length /= 2) {
    Parameters trial = start;
    for (const auto part : {&Parameters::levels, &Parameters::effects, &Parameters::densities}) {
      for (std::size_t k = 0; k < (step.*part).size(); ++k) {
        (trial.*part)[k] += length * std::clamp((step.*part)[k], -most, most);
      }
    }
    set_parameters(std::move(trial));
    const double value = evaluate();
    if (value >= current) {
      *gain = value - current;
      return value;
    }
    if (current - value < 1e-12 * std::abs(current)) break;
  }
  set_parameters(start);
  return current;
}

double step_dispersion(const family::ValueModel& values, const Nuisance& first, double& dispersion,
                       double current, const std::function<double()>& evaluate) {
  constexpr double kWidth = 1e-3;
  constexpr double kLongest = 2;
  const double start = dispersion;
  const auto at = [&](double step) {
    dispersion = start * std::exp(step);
    return evaluate();
  };
  const double above = at(kWidth);
  const double below = at(-kWidth);
  const double slope = (above - below) / (2 * kWidth);
  const double curvature = (2 * current - above - below) / (kWidth * kWidth);
  const family::Range range =
      values.visit([&](auto own) { return own.dispersion_range(first.dispersion); });
  double step = slope / std::max(curvature, std::abs(slope) / kLongest + 1e-300);
  step = std::clamp(step, std::log(range.least / start), std::log(range.most / start));
  for (; std::abs(step * slope) > 1e-11; step /= 4) {
    const double value = at(step);
    if (value >= current) return value;
  }
  dispersion = start;
  return current;
}

double LevelModel::maximise(bool fully) {
  constexpr int kMostSteps = 100;
  const family::ValueModel& values = tie_.model.values;
  double value = 0;
  for (int step = 0; step < (fully ? kMostSteps : 1); ++step) {
    double gain = 0;
    value = step_levels(&gain);
    // The dispersion costs more than the levels, and moves little while memberships do.
    if (values.has_dispersion() && (fully || ++single_steps_ % 8 == 0)) {
      const double before = value;
      Parameters trial = parameters_;
      value = step_dispersion(values, tie_.nuisance, trial.nuisance.dispersion, before, [&] {
        set_parameters(trial);
        return evaluate();
      });
      set_parameters(std::move(trial));
      gain += value - before;
    }
    if (gain < 1e-9 + 1e-11 * std::abs(value)) break;
  }
  return value;
}

}  // namespace exchnet::sbm
