#include "core/sbm/model/node_effects.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/eigen.h"
#include "core/sbm/model/levels.h"
#include "core/sbm/model/nodes.h"

namespace exchnet::sbm {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

// The parameters as one vector: the intercept, the covariates' effects, and each end's nodes.
struct Layout {
  Layout(const Shape& shape, int effects)
      : fixed(1 + effects),
        first{fixed, fixed + (shape.undirected() ? 0 : Offset{shape.nodes[0]})},
        size(first[1] + shape.nodes[1]) {}

  Offset fixed;
  std::array<Offset, 2> first;
  Offset size;
};

// The log-likelihood at some parameters, with its slopes and the diagonal of its curvature.
struct Expansion {
  double value = 0;
  VectorXd slope, diagonal;
};

// The likelihood in any family, dyad by dyad.
class DyadLikelihood {
 public:
  DyadLikelihood(const Relation& relation, const BlockOffsets& blocks, const Layout& layout)
      : dispersion(relation.nuisance.dispersion),
        relation_(relation),
        dyads_(*relation.dyads),
        layout_(layout),
        offsets_(dyads_.count),
        scores_(dyads_.count),
        weights_(dyads_.count) {
    const bool additive = relation_.model.values.visit([](auto own) { return own.kAdditive; });
    for (Index dyad = 0; dyad < dyads_.count; ++dyad) {
      const Offset q = blocks.labels[0][dyads_.node[0][dyad]];
      const Offset l = blocks.labels[relation_.shape.side_of(1)][dyads_.node[1][dyad]];
      offsets_[dyad] =
          blocks.levels[l * blocks.blocks[0] + q] + (additive ? 0 : std::log(dyads_.effort[dyad]));
    }
  }

  double first_level() const {
    return relation_.model.values.visit([&](auto own) {
      family::Contribution total{family::kNone, family::kNone};
      for (Index dyad = 0; !own.kQuadratic && dyad < dyads_.count; ++dyad) {
        const family::Contribution added = own.start(dyads_[dyad], bounded_exp(offsets_[dyad]));
        total = {total.top + added.top, total.bottom + added.bottom};
      }
      return std::log(total.top / total.bottom);
    });
  }

  Expansion expand(const VectorXd& at) {
    Expansion found{relation_.model.values.constant(dispersion), VectorXd::Zero(layout_.size),
                    VectorXd::Zero(layout_.size)};
    relation_.model.values.visit([&](auto own) {
      for (Index dyad = 0; dyad < dyads_.count; ++dyad) {
        const double linear = offsets_[dyad] + predict(dyad, at);
        family::Terms terms;
        own.find_terms(dyads_[dyad], Pack{} + linear, Pack{} + bounded_exp(linear), dispersion,
                       terms);
        if (dyads_.only_links) {
          // What is left after the Poisson's terms for a count of 1.
          undo_zero(Pack{} + bounded_exp(linear), terms);
          terms = {terms.value - linear, terms.slope - 1, terms.curvature};
        }
        found.value += terms.value[0];
        scores_[dyad] = terms.slope[0];
        weights_[dyad] = terms.curvature[0];
      }
    });
    for (Index dyad = 0; dyad < dyads_.count; ++dyad) {
      for_each_term(dyad, [&](Offset place, double x) {
        found.slope[place] += scores_[dyad] * x;
        found.diagonal[place] += weights_[dyad] * x * x;
      });
    }
    return found;
  }

  // The curvature at the last expansion, times a vector.
  VectorXd curve(const VectorXd& step) const {
    VectorXd product = VectorXd::Zero(layout_.size);
    for (Index dyad = 0; dyad < dyads_.count; ++dyad) {
      const double change = weights_[dyad] * predict(dyad, step);
      for_each_term(dyad, [&](Offset place, double x) { product[place] += change * x; });
    }
    return product;
  }

  // `inverse` has the inverse curvature's column for each effect.
  MatrixXd cluster(const std::vector<VectorXd>& inverse) const {
    const Shape& shape = relation_.shape;
    const auto count = static_cast<Offset>(inverse.size());
    const Offset second = shape.one_mode() ? 0 : shape.nodes[0];
    MatrixXd by_node = MatrixXd::Zero(count, second + shape.nodes[1]);
    MatrixXd twice = MatrixXd::Zero(count, count);
    VectorXd influence(count);
    for (Index dyad = 0; dyad < dyads_.count; ++dyad) {
      for (Offset k = 0; k < count; ++k) influence[k] = scores_[dyad] * predict(dyad, inverse[k]);
      by_node.col(dyads_.node[0][dyad]) += influence;
      by_node.col(second + dyads_.node[1][dyad]) += influence;
      twice += influence.lazyProduct(influence.transpose());
    }
    return by_node.lazyProduct(by_node.transpose()) - twice;
  }

  double dispersion;

 private:
  template <typename Visit>
  void for_each_term(Index dyad, const Visit& visit) const {
    visit(0, 1.0);
    for (Offset k = 1; k < layout_.fixed; ++k) {
      visit(k, dyads_.covariates[(k - 1) * dyads_.count + dyad]);
    }
    for (int end = 0; end < 2; ++end) visit(layout_.first[end] + dyads_.node[end][dyad], 1.0);
  }

  double predict(Index dyad, const VectorXd& at) const {
    double total = 0;
    for_each_term(dyad, [&](Offset place, double x) { total += at[place] * x; });
    return total;
  }

  const Relation& relation_;
  const Dyads& dyads_;
  Layout layout_;
  std::vector<double> offsets_, scores_, weights_;
};

// The Poisson's likelihood, from sums over each node's partners.
class SumLikelihood {
 public:
  SumLikelihood(const Relation& relation, const BlockOffsets& blocks, const Layout& layout)
      : relation_(relation), shape_(relation.shape), blocks_(blocks), layout_(layout) {
    const NodeValues totals = node_sums(relation, kValue);
    for (int end = 0; end < 2; ++end) {
      totals_[end] = VectorXd::Map(totals[end].data(), shape_.nodes[end]);
      members_[end].resize(blocks.blocks[end]);
      for (Index node = 0; node < shape_.nodes[end]; ++node) {
        members_[end][blocks.labels[shape_.side_of(end)][node]].push_back(node);
      }
    }
  }

  double first_level() const {
    return std::log(totals_[0].sum() / expose(0, VectorXd::Ones(shape_.nodes[1])).sum());
  }

  Expansion expand(const VectorXd& at) {
    for (int end = 0; end < 2; ++end) {
      rates_[end] = (own(at, end).array() + at[0] / 2).unaryExpr(&bounded_exp);
    }
    NodeVectors residuals;
    double value = totals_[0].sum() * at[0];
    for (int end = 0; end < 2; ++end) {
      means_[end] = rates_[end].cwiseProduct(expose(end, rates_[1 - end]));
      residuals[end] = totals_[end] - means_[end];
      value += totals_[end].dot(own(at, end));
    }
    return {shape_.pair_weight() * (value - means_[0].sum()), gather(residuals), gather(means_)};
  }

  VectorXd curve(const VectorXd& step) const {
    NodeVectors changes;
    for (int end = 0; end < 2; ++end) {
      const VectorXd far = expose(end, rates_[1 - end].cwiseProduct(own(step, 1 - end)));
      changes[end] = means_[end].array() * (own(step, end).array() + step[0]) +
                     rates_[end].array() * far.array();
    }
    return gather(changes);
  }

 private:
  using NodeVectors = std::array<VectorXd, 2>;

  VectorXd own(const VectorXd& all, int end) const {
    return all.segment(layout_.first[end], shape_.nodes[end]);
  }

  // From sums over each node's dyads to sums for each parameter.
  VectorXd gather(const NodeVectors& sums) const {
    VectorXd all = VectorXd::Zero(layout_.size);
    all[0] = sums[0].sum();
    for (int end = 0; end < 2; ++end) {
      all.segment(layout_.first[end], shape_.nodes[end]) += sums[end];
    }
    return shape_.pair_weight() * all;
  }

  // For each node at `end`, the sum over its dyads of exposure x the blocks' rate x `far`.
  VectorXd expose(int end, const VectorXd& far) const {
    const std::vector<int>& labels = blocks_.labels[shape_.side_of(1 - end)];
    const Offset rows = blocks_.blocks[0];
    VectorXd sums(shape_.nodes[end]);
    std::vector<double> rates(blocks_.blocks[1 - end]);
    std::vector<double> in(far.size());
    std::vector<double> out;
    for (int q = 0; q < blocks_.blocks[end]; ++q) {
      for (int l = 0; l < blocks_.blocks[1 - end]; ++l) {
        rates[l] = bounded_exp(blocks_.levels[end == 0 ? l * rows + q : q * rows + l]);
      }
      for (Index node = 0; node < far.size(); ++node) in[node] = far[node] * rates[labels[node]];
      relation_.collect(kExposure, end, members_[end][q], in, out);
      for (std::size_t k = 0; k < out.size(); ++k) sums[members_[end][q][k]] = out[k];
    }
    return sums;
  }

  const Relation& relation_;
  const Shape& shape_;
  const BlockOffsets& blocks_;
  Layout layout_;
  std::array<std::vector<std::vector<Index>>, 2> members_;
  NodeVectors totals_, rates_, means_;
};

// The likelihood of at least one event: the Poisson's, with a correction for each link.
class LinkLikelihood {
 public:
  LinkLikelihood(const Relation& relation, const BlockOffsets& blocks, const Layout& layout)
      : sums_(relation, blocks, layout), links_(relation, blocks, layout) {}

  double first_level() const { return sums_.first_level(); }

  Expansion expand(const VectorXd& at) {
    const Expansion all = sums_.expand(at);
    const Expansion own = links_.expand(at);
    return {all.value + own.value, all.slope + own.slope,
            (all.diagonal + own.diagonal).cwiseMax(0.0)};
  }

  VectorXd curve(const VectorXd& step) const { return sums_.curve(step) + links_.curve(step); }

 private:
  SumLikelihood sums_;
  DyadLikelihood links_;
};

// Newton's method on the likelihood times the nodes' prior.
template <typename Likelihood>
class Regression {
 public:
  Regression(Likelihood& likelihood, const Relation& relation, const Layout& layout,
             Executor& executor)
      : likelihood_(likelihood),
        relation_(relation),
        layout_(layout),
        executor_(executor),
        at_(VectorXd::Zero(layout.size)),
        precision_(VectorXd::Zero(layout.size)) {
    const bool additive = relation.model.values.visit([](auto own) { return own.kAdditive; });
    unit_ = additive ? relation.nuisance.dispersion : 1;
    for (int end = 0; end < 2; ++end) set_variance(end, unit_);
    at_[0] = likelihood.first_level();
    here_ = likelihood.expand(at_);
  }

  // `step_shared` may improve the family's dispersion, and returns what it gained.
  template <typename StepShared>
  NodeRegression run(const StepShared& step_shared) {
    constexpr int kMostSteps = 60;
    constexpr double kSettled = 1e-4;
    for (int step = 0; step < kMostSteps; ++step) {
      double gain = step_mode();
      gain += step_shared();
      for (int end = 0; end < relation_.shape.ends(); ++end) step_variance(end);
      if (step > 1 && gain < kSettled + 1e-8 * std::abs(here_.value)) break;
    }
    step_mode();
    NodeRegression found;
    found.intercept = at_[0];
    found.effects.assign(at_.data() + 1, at_.data() + layout_.fixed);
    for (int end = 0; end < 2; ++end) {
      const double* first = at_.data() + layout_.first[end];
      found.nodes[end].assign(first, first + relation_.shape.nodes[end]);
      found.variances[end] = 1 / precision_[layout_.first[end]];
    }
    return found;
  }

  // The likelihood with the nodes' effects integrated out, but for a constant.
  double integrated(bool again) {
    if (again) here_ = likelihood_.expand(at_);
    const VectorXd total = (here_.diagonal + precision_).tail(layout_.size - layout_.fixed);
    return here_.value - total.array().log().sum() / 2;
  }

  // The curvature's inverse times `target`, by conjugate gradients.
  VectorXd solve(const VectorXd& target, double tolerance) const {
    constexpr int kMostSteps = 500;
    const VectorXd scale = ((here_.diagonal + precision_).array() + 1e-300).inverse();
    VectorXd solution = VectorXd::Zero(layout_.size);
    VectorXd left = target;
    VectorXd direction = scale.cwiseProduct(left);
    double size = left.dot(direction);
    const double enough = tolerance * size;
    for (int step = 0; step < kMostSteps && size > enough; ++step) {
      executor_.poll();
      const VectorXd curved = likelihood_.curve(direction) + precision_.cwiseProduct(direction);
      const double length = size / direction.dot(curved);
      if (!(length > 0 && length < HUGE_VAL)) break;
      solution += length * direction;
      left -= length * curved;
      const double before = std::exchange(size, left.dot(scale.cwiseProduct(left)));
      direction = scale.cwiseProduct(left) + size / before * direction;
    }
    return solution;
  }

 private:
  double posterior() const { return here_.value - at_.dot(precision_.cwiseProduct(at_)) / 2; }

  void set_variance(int end, double variance) {
    precision_.segment(layout_.first[end], relation_.shape.nodes[end]).setConstant(1 / variance);
  }

  // Returns the gain.
  double step_mode() {
    constexpr int kMostHalvings = 20;
    constexpr double kLongest = 3;
    const VectorXd start = at_;
    const double before = posterior();
    VectorXd step = solve(here_.slope - precision_.cwiseProduct(at_), 1e-5);
    if (!relation_.model.values.visit([](auto own) { return own.kQuadratic; })) {
      step *= std::min(1.0, kLongest / (step.cwiseAbs().maxCoeff() + 1e-300));
    }
    for (int halving = 0; halving <= kMostHalvings; ++halving, step /= 2) {
      at_ = halving < kMostHalvings ? start + step : start;
      here_ = likelihood_.expand(at_);
      if (posterior() >= before - 1e-12 * std::abs(before)) break;
    }
    return posterior() - before;
  }

  // Each node's own dyads estimate its effect with a known error; the variance is what is left.
  void step_variance(int end) {
    constexpr int kRounds = 10;
    constexpr double kLeast = 1e-8;
    constexpr double kMost = 100;
    const Offset first = layout_.first[end];
    const Offset count = relation_.shape.nodes[end];
    const Eigen::ArrayXd weight = here_.diagonal.segment(first, count);
    const Eigen::ArrayXd pull =
        weight * at_.segment(first, count).array() + here_.slope.segment(first, count).array();
    double variance = 1 / precision_[first];
    for (int round = 0; round < kRounds; ++round) {
      const Eigen::ArrayXd doubt = (weight + 1 / variance).inverse();
      const double free = (weight * doubt).sum() * (1 - 1.0 / static_cast<double>(count));
      variance = std::clamp((pull * doubt).square().sum() / (free + 1e-300), kLeast * unit_,
                            kMost * unit_);
    }
    set_variance(end, variance);
  }

  Likelihood& likelihood_;
  const Relation& relation_;
  Layout layout_;
  Executor& executor_;
  VectorXd at_, precision_;
  Expansion here_;
  double unit_ = 1;  // of a variance
};

}  // namespace

NodeRegression regress_on_nodes(const Relation& relation, const BlockOffsets& offsets,
                                Executor& executor) {
  const Layout layout(relation.shape,
                      relation.dyads == nullptr ? 0 : relation.dyads->covariate_count);
  if (relation.dyads == nullptr) {
    SumLikelihood likelihood(relation, offsets, layout);
    return Regression(likelihood, relation, layout, executor).run([] { return 0.0; });
  }
  if (relation.dyads->only_links) {
    LinkLikelihood likelihood(relation, offsets, layout);
    return Regression(likelihood, relation, layout, executor).run([] { return 0.0; });
  }
  DyadLikelihood likelihood(relation, offsets, layout);
  Regression regression(likelihood, relation, layout, executor);
  NodeRegression found = regression.run([&] {
    if (!relation.model.values.has_dispersion()) return 0.0;
    const double before = regression.integrated(false);
    const double after =
        step_dispersion(relation.model.values, relation.nuisance, likelihood.dispersion, before,
                        [&] { return regression.integrated(true); });
    return (after > before ? after : regression.integrated(true)) - before;
  });
  std::vector<VectorXd> inverse;
  for (Offset k = 1; k < layout.fixed; ++k) {
    const VectorXd& column =
        inverse.emplace_back(regression.solve(VectorXd::Unit(layout.size, k), 1e-14));
    found.covariance.insert(found.covariance.end(), column.data() + 1,
                            column.data() + layout.fixed);
  }
  if (inverse.empty()) return found;
  const MatrixXd clustered = likelihood.cluster(inverse);
  found.clustered.assign(clustered.data(), clustered.data() + clustered.size());
  return found;
}

}  // namespace exchnet::sbm
