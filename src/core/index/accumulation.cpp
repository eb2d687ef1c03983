#include "core/index/accumulation.h"

#include <algorithm>
#include <boost/math/tools/roots.hpp>
#include <cmath>
#include <limits>

#include "core/base/maths.h"

namespace exchnet::index {

Accumulation::Accumulation(const std::vector<double>& frequencies, double draws) : draws_(draws) {
  for (const double frequency : frequencies) {
    if (frequency <= 0) continue;
    ++kinds_[frequency];
    ++seen_;
    records_ += frequency;
  }
  const auto with_frequency = [&](double frequency) {
    return kinds_.count(frequency) == 0 ? 0.0 : kinds_.at(frequency);
  };
  singles_ = with_frequency(1);
  if (singles_ == 0) return;
  const double doubles = with_frequency(2);
  const double per_single = doubles > 0 ? singles_ / (2 * doubles) : (singles_ - 1) / 2;
  unseen_ = (draws - 1) / draws * singles_ * per_single;
  // One draw says nothing of what the next would repeat.
  decay_ = draws < 2 ? 1 : draws * unseen_ / (draws * unseen_ + singles_);
}

// The chance that `draws` of `pool` all miss a kind, joined by straight lines between whole draws.
double Accumulation::missed(double frequency, double pool, double draws) const {
  const auto at = [&](double whole) {
    if (whole > pool - frequency) return 0.0;
    return std::exp(log_gamma(pool - frequency + 1) - log_gamma(pool - frequency - whole + 1) -
                    log_gamma(pool + 1) + log_gamma(pool - whole + 1));
  };
  const double below = std::floor(draws);
  return (below + 1 - draws) * at(below) + (draws > below ? (draws - below) * at(below + 1) : 0);
}

double Accumulation::kinds_at(double draws) const {
  if (draws >= draws_) return seen_ + unseen_ * (1 - std::pow(decay_, draws - draws_));
  double kinds = seen_;
  for (const auto& [frequency, count] : kinds_) kinds -= count * missed(frequency, draws_, draws);
  return kinds;
}

double Accumulation::coverage_at(double draws) const {
  if (draws >= draws_ - 1) return 1 - singles_ / records_ * std::pow(decay_, draws - draws_ + 1);
  double uncovered = 0;
  for (const auto& [frequency, count] : kinds_) {
    uncovered += count * frequency * missed(frequency - 1, draws_ - 1, draws);
  }
  return 1 - uncovered / records_;
}

double Accumulation::draws_for(double coverage) const {
  if (coverage > coverage_at(draws_ - 1)) {
    if (decay_ == 1) return std::numeric_limits<double>::infinity();
    if (decay_ == 0) return draws_;
    const double beyond = std::log((1 - coverage) * records_ / singles_) / std::log(decay_);
    return std::max(draws_ - 1 + beyond, 1.0);
  }
  if (records_ == 0 || coverage <= coverage_at(1)) return 1;
  const auto shortfall = [&](double draws) { return coverage_at(draws) - coverage; };
  return boost::math::tools::bisect(shortfall, 1.0, draws_ - 1,
                                    boost::math::tools::eps_tolerance<double>(40))
      .second;
}

Frequencies::Frequencies(const Subsample& subsample) {
  const Survey& survey = *subsample.survey;
  const SparseMatrix& all = survey.links;
  std::vector<Index> column_of(all.size());
  for (Index column = 0; column < all.columns; ++column) {
    std::fill(column_of.begin() + all.start[column], column_of.begin() + all.start[column + 1],
              column);
  }
  links.assign(all.size(), 0.0);
  nodes = {std::vector<double>(all.rows, 0.0), std::vector<double>(all.columns, 0.0)};
  std::array<std::vector<Index>, 2> last_unit{std::vector<Index>(all.rows, -1),
                                              std::vector<Index>(all.columns, -1)};
  for (const Index unit : subsample.units) {
    for (Index entry = survey.first[unit]; entry < survey.first[unit + 1]; ++entry) {
      if (subsample.value[entry] == 0) continue;
      const Index link = survey.link[entry];
      const double count = survey.has_units ? 1 : subsample.value[entry];
      links[link] += count;
      draws += count;
      for (const int side : {0, 1}) {
        const Index node = side == 0 ? all.index[link] : column_of[link];
        const int set = survey.is_one_mode() ? 0 : side;
        if (!survey.has_units || last_unit[set][node] != unit) nodes[set][node] += count;
        last_unit[set][node] = unit;
      }
    }
  }
  if (survey.is_one_mode()) nodes[1] = nodes[0];
  if (survey.has_units) draws = static_cast<double>(subsample.units.size());
}

Statistic completeness(const std::vector<double>& at, const std::vector<double>& coverages) {
  return [at, coverages](const Subsample& subsample, Stream& /*stream*/) {
    const Frequencies frequencies(subsample);
    const double draws = frequencies.draws;
    const Accumulation links(frequencies.links, draws);
    const Accumulation rows(frequencies.nodes[0], draws);
    const Accumulation columns(frequencies.nodes[1], draws);
    std::vector<double> values;
    for (const double multiple : at) {
      const double effort = multiple * draws;
      values.insert(values.end(),
                    {links.coverage_at(std::isinf(multiple) ? draws : effort),
                     links.kinds_at(effort), rows.kinds_at(effort), columns.kinds_at(effort)});
    }
    for (const double coverage : coverages) values.push_back(links.draws_for(coverage) / draws);
    return values;
  };
}

}  // namespace exchnet::index
