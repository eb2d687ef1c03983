#include "core/sbm/model/dyads.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/sbm/model/derivatives.h"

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

void centre_values(Dyads& dyads, std::optional<double> shift, Relation& relation) {
  const family::ValueModel& values = relation.model.values;
  if (!values.visit([](auto own) { return own.kAdditive; })) return;
  const double* effort = dyads.effort;
  relation.shift =
      shift.value_or(std::inner_product(effort, effort + dyads.count, dyads.value.begin(), 0.0) /
                     std::inner_product(effort, effort + dyads.count, effort, 0.0));
  family::ValueSummary centred = values.summary;
  for (Index dyad = 0; dyad < dyads.count; ++dyad) {
    const double value = dyads.value[dyad] -= effort[dyad] * relation.shift;
    centred.squares += value * value;
  }
  // Values in proportion to their effort leave nothing, and would have an infinite likelihood.
  centred.squares = std::max(centred.squares, std::pow(1e-12 * relation.shift, 2) * dyads.count);
  relation.nuisance.dispersion =
      values.visit([&](auto own) { return own.first_dispersion(centred); });
}

// Calls visit(dyad, place, weights) for each pack of row blocks, and each column block, that a dyad
// may be in. `place` is that of the pack in levels_[0].
template <typename Visit>
void DyadLevels::for_each_pack(const Visit& visit) const {
  constexpr Index kPerPoll = 4096;
  const Blocks& blocks = memberships_.blocks();
  const int width = padded(blocks[0]);
  const int column_side = relation_.shape.side_of(1);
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
void DyadLevels::for_each_exposure(const Visit& visit) const {
  const Blocks& blocks = memberships_.blocks();
  for (int l = 0; dyads_.only_links && l < blocks[1]; ++l) {
    for (int q = 0; q < blocks[0]; ++q) {
      const double exposure = std::max(pairs_.at(0, q, l)[kExposure], 0.0);
      visit(l * padded(blocks[0]) + q, relation_.shape.pair_weight() * exposure);
    }
  }
}

template <typename Family>
void DyadLevels::add_start_in(std::vector<double>& top, std::vector<double>& bottom) const {
  std::vector<double> tops(levels_[0].size());
  std::vector<double> bottoms(tops.size());
  for_each_pack([&](Index dyad, int place, const Pack& weights) EXCHNET_INLINE_LAMBDA {
    const family::Contribution own = Family::start(dyads_[dyad], scales_[dyad]);
    pack(&tops[place]).lanes += weights * own.top;
    pack(&bottoms[place]).lanes += weights * own.bottom;
  });
  for_each_exposure([&](int place, double exposure) { bottoms[place] = exposure; });
  gather_pairs(tops.data(), top.data());
  gather_pairs(bottoms.data(), bottom.data());
}

void DyadLevels::add_start(std::vector<double>& tops, std::vector<double>& bottoms) const {
  relation_.model.values.visit([&](auto own) {
    if constexpr (!decltype(own)::kQuadratic) this->add_start_in<decltype(own)>(tops, bottoms);
  });
}

void DyadLevels::set_parameters(const Parameters& parameters, double density) {
  const bool additive = relation_.model.values.visit([](auto own) { return own.kAdditive; });
  if (offsets_.empty() || parameters.effects != effects_) {
    effects_ = parameters.effects;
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
  set_levels(parameters, density);
}

template <typename Family>
void DyadLevels::add_scores_in(int side, Index node, double* scores) const {
  const Shape& shape = relation_.shape;
  const Blocks& blocks = memberships_.blocks();
  const double shared = dispersion_;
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

void DyadLevels::add_scores(int side, Index node, const Neighbourhood& sums, double* scores) const {
  relation_.model.values.visit([&](auto own) { add_scores_in<decltype(own)>(side, node, scores); });
  // The zeros that are left to the sums: a line of values, then one of exposure, for each view.
  const Blocks& blocks = memberships_.blocks();
  const int width = padded(blocks[side]);
  for (int view = 0; dyads_.only_links && view < relation_.shape.views(); ++view) {
    const double* exposure = sums.line(view * role_count_ + kExposure);
    for (int far = 0; far < blocks[1 - side]; ++far) {
      for (int q = 0; q < blocks[side]; ++q)
        scores[q] -= exposure[far] * rates_[side + view][far * width + q];
    }
  }
}

template <typename Family>
double DyadLevels::evaluate_in(Derivatives* derivatives) const {
  const double shared = dispersion_;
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
    gather_pairs(&sums[size], derivatives->slope.data());
    gather_pairs(&sums[2 * size], derivatives->curvature.data());
    for (Offset a = 0; a < effects; ++a)
      gather_pairs(&sums[(3 + a) * size], derivatives->cross.col(a).data());
  }
  return std::accumulate(sums.begin(), sums.begin() + size, 0.0);
}

double DyadLevels::evaluate(Derivatives* derivatives) const {
  return relation_.model.values.visit(
      [&](auto own) { return evaluate_in<decltype(own)>(derivatives); });
}

}  // namespace exchnet::sbm
