#include "core/sbm/model/dyads.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/base/eigen.h"

namespace exchnet::sbm {
namespace {

using family::Terms;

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

void centre_values(Dyads& dyads, Problem& problem) {
  const family::ValueModel& values = problem.model.values;
  if (!values.visit([](auto own) { return own.kAdditive; })) return;
  const double* effort = dyads.effort;
  problem.shift = std::inner_product(effort, effort + dyads.count, dyads.value.begin(), 0.0) /
                  std::inner_product(effort, effort + dyads.count, effort, 0.0);
  family::ValueSummary centred = values.summary;
  for (Index dyad = 0; dyad < dyads.count; ++dyad) {
    const double value = dyads.value[dyad] -= effort[dyad] * problem.shift;
    centred.squares += value * value;
  }
  // Values in proportion to their effort leave nothing, and would have an infinite likelihood.
  centred.squares = std::max(centred.squares, std::pow(1e-12 * problem.shift, 2) * dyads.count);
  problem.nuisance.dispersion =
      values.visit([&](auto own) { return own.first_dispersion(centred); });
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

// Calls visit(dyad, place, weights) for each pack of row blocks, and each column block, that a dyad
// may be in. `place` is that of the pack in levels_[0].
template <typename Visit>
void DyadModel::for_each_pack(const Visit& visit) const {
  constexpr Index kPerPoll = 4096;
  const Blocks& blocks = memberships_.blocks();
  const int width = padded(blocks[0]);
  const int column_side = problem_.shape.side_of(1);
  for (Index first = 0; first < dyads_.count; first += kPerPoll) {
    executor_.poll();
    with_best_instructions(executor_.vectorised(), [&]() EXCHNET_INLINE_LAMBDA {
      for (Index dyad = first; dyad < std::min(dyads_.count, first + kPerPoll); ++dyad) {
        const double* row = memberships_.of(0, dyads_.node[0][dyad]);
        const double* column = memberships_.of(column_side, dyads_.node[1][dyad]);
        for (int l = 0; l < blocks[1]; ++l) {
          for (int q = 0; column[l] > 0 && q < width; q += kLanes) {
            const Pack weights = pack(row + q).lanes * column[l];
            if (sum_of(weights) > 0) visit(dyad, l * width + q, weights);
          }
        }
      }
    });
  }
}

// Calls visit(place, exposure) for each block pair, if the zeros are left to the sums.
template <typename Visit>
void DyadModel::for_each_exposure(const Visit& visit) const {
  const Blocks& blocks = memberships_.blocks();
  for (int l = 0; dyads_.only_links && l < blocks[1]; ++l) {
    for (int q = 0; q < blocks[0]; ++q) {
      const double exposure = std::max(pairs_.at(0, q, l)[kExposure], 0.0);
      visit(l * padded(blocks[0]) + q, problem_.shape.pair_weight() * exposure);
    }
  }
}

// From a table like levels_[0] to one with a value for each pair. An undirected pair's two orders
// are added into one.
template <typename Table>
void DyadModel::gather_pairs(const double* padded_table, Table&& table) const {
  const Blocks& blocks = memberships_.blocks();
  for (int l = 0; l < blocks[1]; ++l) {
    for (int q = 0; q < blocks[0]; ++q) {
      const bool turned = problem_.shape.undirected() && q > l;
      table[turned ? pair(l, q) : pair(q, l)] += padded_table[l * padded(blocks[0]) + q];
    }
  }
}

// Each level starts at a ratio of sums, which is the estimate itself in the simplest cases.
template <typename Family>
void DyadModel::start_levels() {
  std::vector<double> tops(levels_[0].size());
  std::vector<double> bottoms(tops.size());
  for_each_pack([&](Index dyad, int place, const Pack& weights) EXCHNET_INLINE_LAMBDA {
    const family::Contribution own = Family::start(dyads_[dyad], scales_[dyad]);
    pack(&tops[place]).lanes += weights * own.top;
    pack(&bottoms[place]).lanes += weights * own.bottom;
  });
  for_each_exposure([&](int place, double exposure) { bottoms[place] = exposure; });
  Parameters first = parameters_;
  std::vector<double> top(first.levels.size(), 1e-10);
  std::vector<double> bottom = top;
  gather_pairs(tops.data(), top);
  gather_pairs(bottoms.data(), bottom);
  for (std::size_t at = 0; at < top.size(); ++at) first.levels[at] = std::log(top[at] / bottom[at]);
  set_parameters(std::move(first));
}

DyadModel::DyadModel(const Problem& problem, const Dyads& dyads, const Memberships& memberships,
                     const PairSums& pairs, const Parameters& start, Executor& executor)
    : problem_(problem),
      dyads_(dyads),
      memberships_(memberships),
      pairs_(pairs),
      executor_(executor) {
  const Offset count = pair(0, memberships.blocks()[1]);
  Parameters first{std::vector<double>(count, 0.0), start.effects, start.nuisance};
  first.effects.resize(dyads.covariate_count, 0.0);
  for (int k = 0; k < dyads.covariate_count; ++k) {
    if (!std::isnan(dyads.held[k])) first.effects[k] = dyads.held[k];
  }
  set_parameters(std::move(first));
  problem.model.values.visit([this](auto own) {
    if constexpr (!decltype(own)::kQuadratic) this->start_levels<decltype(own)>();
  });
}

void DyadModel::set_parameters(Parameters parameters) {
  const bool additive = problem_.model.values.visit([](auto own) { return own.kAdditive; });
  if (offsets_.empty() || parameters.effects != parameters_.effects) {
    offsets_.resize(dyads_.count);
    scales_.resize(dyads_.count);
    for (Index dyad = 0; dyad < dyads_.count; ++dyad) {
      double offset = additive || dyads_.effort[dyad] == 1 ? 0 : std::log(dyads_.effort[dyad]);
      for (int k = 0; k < dyads_.covariate_count; ++k) {
        offset += parameters.effects[k] * dyads_.covariates[Offset{k} * dyads_.count + dyad];
      }
      offsets_[dyad] = offset;
      scales_[dyad] = bounded_exp(offset);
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
    std::transform(levels_[end].begin(), levels_[end].end(), rates_[end].begin(), bounded_exp);
  }
}

template <typename Family>
void DyadModel::add_scores_in(int side, Index node, double* scores) const {
  const Shape& shape = problem_.shape;
  const Blocks& blocks = memberships_.blocks();
  const double shared = parameters_.nuisance.dispersion;
  const int width = padded(blocks[side]);
  executor_.poll();
  with_best_instructions(executor_.vectorised(), [&]() EXCHNET_INLINE_LAMBDA {
    for (int end = side; end < side + shape.views(); ++end) {
      const SparseMatrix& list = dyads_.incident[end];
      for (Index k = list.start[node]; k < list.start[node + 1]; ++k) {
        const auto dyad = static_cast<Index>(list.value[k]);
        const double* partner = memberships_.of(shape.side_of(1 - end), list.index[k]);
        for (int far = 0; far < blocks[1 - end]; ++far) {
          for (int q = 0; partner[far] > 0 && q < width; q += kLanes) {
            const Pack rate = pack(&rates_[end][far * width + q]).lanes * scales_[dyad];
            Terms terms;
            Family::find_terms(dyads_[dyad],
                               pack(&levels_[end][far * width + q]).lanes + offsets_[dyad], rate,
                               shared, terms);
            if (dyads_.only_links) undo_zero(rate, terms);
            pack(scores + q).lanes += partner[far] * terms.value;
          }
        }
      }
    }
  });
}

void DyadModel::add_scores(int side, Index node, double* scores) const {
  problem_.model.values.visit([&](auto own) { add_scores_in<decltype(own)>(side, node, scores); });
}

void DyadModel::add_zero_scores(int side, const Neighbourhood& node, int roles,
                                double* scores) const {
  const Blocks& blocks = memberships_.blocks();
  const int width = padded(blocks[side]);
  for (int view = 0; dyads_.only_links && view < problem_.shape.views(); ++view) {
    const double* exposure = node.line(view * roles + kExposure);
    for (int far = 0; far < blocks[1 - side]; ++far) {
      for (int q = 0; q < blocks[side]; ++q)
        scores[q] -= exposure[far] * rates_[side + view][far * width + q];
    }
  }
}

template <typename Family>
double DyadModel::evaluate_in(Derivatives* derivatives) const {
  const double shared = parameters_.nuisance.dispersion;
  const Offset effects = derivatives == nullptr ? 0 : dyads_.covariate_count;
  const auto size = static_cast<Offset>(levels_[0].size());
  // Tables like levels_[0]: of the value, the slope, the curvature, and that times each covariate.
  std::vector<double> sums((3 + effects) * size);
  for_each_pack([&](Index dyad, int place, const Pack& weights) EXCHNET_INLINE_LAMBDA {
    // A pair that the dyad is not in may have no finite term.
    const Pack rate = weights > 0 ? pack(&rates_[0][place]).lanes * scales_[dyad] : Pack{} + 1;
    Terms terms;
    Family::find_terms(dyads_[dyad], pack(&levels_[0][place]).lanes + offsets_[dyad], rate, shared,
                       terms);
    if (dyads_.only_links) undo_zero(rate, terms);
    pack(&sums[place]).lanes += weights * terms.value;
    if (derivatives == nullptr) return;
    const Pack slope = weights * terms.slope;
    const Pack curvature = weights * terms.curvature;
    pack(&sums[size + place]).lanes += slope;
    pack(&sums[2 * size + place]).lanes += curvature;
    const double* x = dyads_.covariates + dyad;
    for (Offset a = 0; a < effects; ++a) {
      const double own = x[a * dyads_.count];
      pack(&sums[(3 + a) * size + place]).lanes += curvature * own;
      derivatives->effect_slope.data()[a] += sum_of(slope) * own;
      for (Offset b = 0; b <= a; ++b) {
        derivatives->effect_curvature.data()[b * effects + a] +=
            sum_of(curvature) * own * x[b * dyads_.count];
      }
    }
  });
  for_each_exposure([&](int place, double exposure) {
    const double events = exposure * rates_[0][place];
    sums[place] -= events;
    sums[size + place] -= events;
    sums[2 * size + place] += events;
  });
  if (derivatives != nullptr) {
    gather_pairs(&sums[size], derivatives->slope);
    gather_pairs(&sums[2 * size], derivatives->curvature);
    for (Offset a = 0; a < effects; ++a)
      gather_pairs(&sums[(3 + a) * size], derivatives->cross.row(a));
  }
  return std::accumulate(sums.begin(), sums.begin() + size,
                         problem_.model.constant(parameters_.nuisance));
}

double DyadModel::evaluate(Derivatives* derivatives) const {
  return problem_.model.values.visit(
      [&](auto own) { return evaluate_in<decltype(own)>(derivatives); });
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
    Eigen::VectorXd slope = at.effect_slope - at.cross.lazyProduct(inverse.cwiseProduct(at.slope));
    for (int k = 0; k < dyads_.covariate_count; ++k) {
      if (std::isnan(dyads_.held[k])) continue;
      reduced.row(k).setZero();
      reduced.col(k).setZero();
      reduced(k, k) = 1;
      slope[k] = 0;
    }
    effect_step = reduced.ldlt().solve(slope);
  }
  const Eigen::VectorXd level_step =
      inverse.cwiseProduct(at.slope - at.cross.transpose().lazyProduct(effect_step));
  // Far from its maximum a log-likelihood may be nothing like a parabola.
  const double most =
      problem_.model.values.visit([](auto own) { return own.kQuadratic ? HUGE_VAL : 4; });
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

double step_dispersion(const Problem& problem, double& dispersion, double current,
                       const std::function<double()>& evaluate) {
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
  const family::Range range = problem.model.values.visit(
      [&](auto own) { return own.dispersion_range(problem.nuisance.dispersion); });
  double step = slope / std::max(curvature, std::abs(slope) / kLongest + 1e-300);
  step = std::clamp(step, std::log(range.least / start), std::log(range.most / start));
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
    // The dispersion costs more than the levels, and moves little while memberships do.
    if (problem_.model.values.has_dispersion() && (fully || ++single_steps_ % 8 == 0)) {
      const double before = value;
      value = step_dispersion(problem_, parameters_.nuisance.dispersion, before,
                              [this] { return evaluate(nullptr); });
      gain += value - before;
    }
    if (gain < 1e-9 + 1e-11 * std::abs(value)) break;
  }
  return value;
}

}  // namespace exchnet::sbm
