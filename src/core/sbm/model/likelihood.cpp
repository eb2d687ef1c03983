#include "core/sbm/model/likelihood.h"

#include "core/sbm/model/derivatives.h"

namespace exchnet::sbm {
namespace {

using family::Terms;

// What a unit of the values and a unit of their count add to the log-likelihood.
template <typename Family>
void find_unit_terms(const double* levels, const double* rates, double dispersion, Terms& of_value,
                     Terms& of_count) {
  const Pack& level = pack(levels).lanes;
  if constexpr (Family::kQuadratic) {
    const Pack precision = Pack{} + 1 / dispersion;
    of_value = {level * precision, precision, Pack{}};
    of_count = {level * level * precision * -0.5, -level * precision, precision};
  } else {
    // A dyad's terms are a straight line in its value, so two values give them all.
    Terms one;
    Terms two;
    Family::find_terms({1, 1, 1}, level, pack(rates).lanes, dispersion, one);
    Family::find_terms({2, 1, 1}, level, pack(rates).lanes, dispersion, two);
    of_value = {two.value - one.value, two.slope - one.slope, two.curvature - one.curvature};
    of_count = {one.value - of_value.value, one.slope - of_value.slope,
                one.curvature - of_value.curvature};
  }
}

}  // namespace

LevelLikelihood::LevelLikelihood(const Relation& relation, const Memberships& memberships,
                                 const PairSums& pairs, Executor& executor)
    : relation_(relation),
      memberships_(memberships),
      pairs_(pairs),
      executor_(executor),
      role_count_(static_cast<int>(relation.model.roles().size())) {}

void LevelLikelihood::set_levels(const Parameters& parameters, double density) {
  const Blocks& blocks = memberships_.blocks();
  density_ = density;
  dispersion_ = parameters.nuisance.dispersion;
  for (int end = 0; end < 2; ++end) {
    levels_[end].assign(Offset{blocks[1 - end]} * padded(blocks[end]), 0.0);
    rates_[end].assign(levels_[end].size(), 1.0);
  }
  for (int l = 0; l < blocks[1]; ++l) {
    for (int q = 0; q < blocks[0]; ++q) {
      const double level = parameters.levels[l * blocks[0] + q] + density;
      levels_[0][l * padded(blocks[0]) + q] = levels_[1][q * padded(blocks[1]) + l] = level;
      rates_[0][l * padded(blocks[0]) + q] = rates_[1][q * padded(blocks[1]) + l] =
          bounded_exp(level);
    }
  }
}

void LevelLikelihood::gather_pairs(const double* padded_table, double* table) const {
  const Blocks& blocks = memberships_.blocks();
  for (int l = 0; l < blocks[1]; ++l) {
    for (int q = 0; q < blocks[0]; ++q) {
      const bool turned = relation_.shape.undirected() && q > l;
      table[turned ? q * blocks[0] + l : l * blocks[0] + q] +=
          padded_table[l * padded(blocks[0]) + q];
    }
  }
}

template <typename Visit>
void SumLevels::for_each_pair(const Visit& visit) const {
  const Blocks& blocks = memberships_.blocks();
  const double weight = relation_.shape.pair_weight();
  const double none = family::kNone * relation_.model.values.summary.average[kExposure];
  for (int l = 0; l < blocks[1]; ++l) {
    for (int q = 0; q < blocks[0]; ++q) {
      const PairStatistics& sums = pairs_.at(0, q, l);
      if (sums[count_] <= none) continue;
      visit(l * padded(blocks[0]) + q, weight * sums[kValue], weight * sums[count_]);
    }
  }
}

void SumLevels::set_parameters(const Parameters& parameters, double density) {
  set_levels(parameters, density);
  const std::size_t size = levels_[0].size();
  for (Unit* unit : {&of_value_, &of_count_}) {
    for (auto* table : {&unit->value, &unit->slope, &unit->curvature}) table->resize(size);
  }
  relation_.model.values.visit([&](auto own) {
    for (std::size_t place = 0; place < size; place += kLanes) {
      const auto store = [place](const Terms& terms, Unit& unit) {
        pack(&unit.value[place]).lanes = terms.value;
        pack(&unit.slope[place]).lanes = terms.slope;
        pack(&unit.curvature[place]).lanes = terms.curvature;
      };
      Terms of_value;
      Terms of_count;
      find_unit_terms<decltype(own)>(&levels_[0][place], &rates_[0][place], dispersion_, of_value,
                                     of_count);
      store(of_value, of_value_);
      store(of_count, of_count_);
    }
  });
}

void SumLevels::add_start(std::vector<double>& tops, std::vector<double>& bottoms) const {
  std::vector<double> top(levels_[0].size());
  std::vector<double> bottom(top.size());
  for_each_pair([&](int place, double value, double count) {
    const family::Contribution added = relation_.model.values.visit([&](auto own) {
      return own.start({value / count, 1, 1}, 1);
    });
    top[place] = count * std::max(added.top, 0.0);
    bottom[place] = count * std::max(added.bottom, 0.0);
  });
  gather_pairs(top.data(), tops.data());
  gather_pairs(bottom.data(), bottoms.data());
}

double SumLevels::evaluate(Derivatives* derivatives) const {
  double total = 0;
  for_each_pair([&](int place, double value, double count) {
    total += value * of_value_.value[place] + count * of_count_.value[place];
  });
  if (derivatives == nullptr) return total;
  std::vector<double> slope(levels_[0].size());
  std::vector<double> curvature(slope.size());
  for_each_pair([&](int place, double value, double count) {
    slope[place] = value * of_value_.slope[place] + count * of_count_.slope[place];
    curvature[place] =
        std::max(value * of_value_.curvature[place] + count * of_count_.curvature[place], 0.0);
  });
  gather_pairs(slope.data(), derivatives->slope.data());
  gather_pairs(curvature.data(), derivatives->curvature.data());
  return total;
}

void SumLevels::add_scores(int side, Index /*node*/, const Neighbourhood& sums,
                           double* scores) const {
  const Blocks& blocks = memberships_.blocks();
  const int width = padded(blocks[0]);
  for (int view = 0; view < relation_.shape.views(); ++view) {
    // Under an ignorable design the roles are the first few, so a role is its own line.
    const double* values = sums.line(view * role_count_ + kValue);
    const double* counts = sums.line(view * role_count_ + count_);
    const bool at_row = side + view == 0;
    for (int far = 0; far < blocks[1 - side]; ++far) {
      for (int q = 0; q < blocks[side]; ++q) {
        const int place = at_row ? far * width + q : q * width + far;
        scores[q] += values[far] * of_value_.value[place] + counts[far] * of_count_.value[place];
      }
    }
  }
}

// One lens must serve all pairs, so it is the one that is right at the level of a typical link.
void SumLevels::linearise(Relation& working) const {
  Lens lens{count_, 1, 1, -density_};
  relation_.model.values.visit([&](auto own) {
    if constexpr (!decltype(own)::kQuadratic) {
      double links = family::kNone;
      double level = 0;
      for_each_pair([&](int place, double value, double count) {
        const double weight = std::clamp(value, 0.0, count);
        links += weight;
        level += weight * levels_[0][place];
      });
      const family::Tangent at{bounded_exp(level / links - density_), density_,
                               bounded_exp(density_), dispersion_};
      const family::Contribution added = own.linearise({1, 1, 1}, at);
      lens = {count_, added.top, added.bottom, 0};
    }
  });
  working.lens = lens;
  family::ValueSummary& summary = working.model.values.summary;
  summary.average[kValue] =
      lens.on_value * summary.average[kValue] + lens.offset * summary.average[count_];
  summary.average[count_] *= lens.on_count;
  summary.least_link *= lens.on_value;
}

}  // namespace exchnet::sbm
