#include "core/sbm/search/pair_fits.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace exchnet::sbm {
namespace {

constexpr double kStale = std::numeric_limits<double>::quiet_NaN();

}  // namespace

PairFits::PairFits(const Tie& tie, const Blocks& blocks, const Blocks& capacity,
                   const Nuisance& nuisance)
    : tie_(&tie),
      blocks_(blocks),
      nuisance_(nuisance),
      constant_(tie.model.constant(nuisance)),
      sums_(capacity),
      fits_(Offset{capacity[0]} * capacity[1], kStale) {}

double PairFits::cached_fit(int end, int own, int far) const {
  double& cached = fits_[sums_.place(end, own, far)];
  if (std::isnan(cached)) cached = fit(sums_.at(end, own, far));
  return cached;
}

double PairFits::total() const {
  double total = 0;
  for (int q = 0; q < blocks_[0]; ++q) {
    for (int l = 0; l < blocks_[1]; ++l) total += cached_fit(0, q, l);
  }
  return constant_ + tie_->shape.pair_weight() * total;
}

void PairFits::add_row(int block, const Neighbourhood& node) {
  sums_.add(0, block, blocks_[1], tie_->roles, node, 0, 1);
}

void PairFits::move(int side, int from, int to, const Neighbourhood& node) {
  const Shape& shape = tie_->shape;
  for (int end = 0; end < 2; ++end) {
    if (shape.side_of(end) != side) continue;
    const int line = shape.undirected() ? 0 : (end - side) * static_cast<int>(tie_->roles.size());
    sums_.add(end, from, blocks_[1 - end], tie_->roles, node, line, -1);
    sums_.add(end, to, blocks_[1 - end], tie_->roles, node, line, 1);
    for (int far = 0; far < blocks_[1 - end]; ++far) {
      fits_[sums_.place(end, from, far)] = fits_[sums_.place(end, to, far)] = kStale;
    }
  }
}

void PairFits::merge(int side, int first, int second) {
  const Blocks before = blocks_;
  for (int end = 0; end < 2; ++end) {
    if (tie_->shape.side_of(end) != side) continue;
    sums_.merge(end, first, second, --blocks_[end], before[1 - end]);
  }
  std::fill(fits_.begin(), fits_.end(), kStale);
}

double PairFits::move_gain(int side, int from, int to, const Neighbourhood& node) const {
  const Shape& shape = tie_->shape;
  const std::vector<Role>& roles = tie_->roles;
  const auto count = static_cast<int>(roles.size());
  const auto plus = [&](PairStatistics sums, double sign, int view, int far) {
    for (int k = 0; k < count; ++k) sums[roles[k]] += sign * node.line(view * count + k)[far];
    return sums;
  };
  double gain = 0;
  for (int view = 0; view < shape.views(); ++view) {
    const int end = side + view;
    for (int far = 0; far < blocks_[1 - end]; ++far) {
      if (shape.one_mode() && (far == from || far == to)) continue;
      gain += fit(plus(sums_.at(end, from, far), -1, view, far)) - cached_fit(end, from, far) +
              fit(plus(sums_.at(end, to, far), 1, view, far)) - cached_fit(end, to, far);
    }
  }
  if (!shape.one_mode()) return gain;
  // The four pairs among the two blocks change at both ends.
  for (const int q : {from, to}) {
    for (const int l : {from, to}) {
      const PairStatistics sent = plus(sums_.at(0, q, l), q == to ? 1 : -1, 0, l);
      const PairStatistics both = plus(sent, l == to ? 1 : -1, shape.views() - 1, q);
      gain += shape.pair_weight() * (fit(both) - cached_fit(0, q, l));
    }
  }
  return gain;
}

double PairFits::merge_gain(int side, int first, int second) const {
  const Shape& shape = tie_->shape;
  double gain = 0;
  for (int end = side; end < side + shape.views(); ++end) {
    for (int far = 0; far < blocks_[1 - end]; ++far) {
      if (shape.one_mode() && (far == first || far == second)) continue;
      gain += fit(sums_.at(end, first, far) + sums_.at(end, second, far)) -
              cached_fit(end, first, far) - cached_fit(end, second, far);
    }
  }
  if (shape.one_mode()) {
    PairStatistics inside{};
    for (const int q : {first, second}) {
      for (const int l : {first, second}) {
        inside = inside + sums_.at(0, q, l);
        gain -= shape.pair_weight() * cached_fit(0, q, l);
      }
    }
    gain += shape.pair_weight() * fit(inside);
  }
  return gain;
}

void PairFits::fit_nuisance() {
  nuisance_ = tie_->model.fit_nuisance(sums_.list(blocks_), tie_->shape.pair_weight(), nuisance_);
  constant_ = tie_->model.constant(nuisance_);
  std::fill(fits_.begin(), fits_.end(), kStale);
}

void PairFits::update_scorer() {
  // With this many imagined links, the slope at an empty pair is about the cost of a first link.
  constexpr double kPrior = 0.4;
  scorer_.update(tie_->shape, tie_->model, tie_->roles, sums_, blocks_, nuisance_, kPrior);
}

}  // namespace exchnet::sbm
