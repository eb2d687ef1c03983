#include "core/index/rarefy.h"

#include <algorithm>
#include <boost/random/binomial_distribution.hpp>
#include <cmath>
#include <limits>
#include <numeric>
#include <vector>

#include "core/base/orders.h"
#include "core/base/urn.h"
#include "core/index/accumulation.h"

namespace exchnet::index {
namespace {

using UnitSets = std::vector<std::vector<Index>>;

Subsample of_units(const Subsample& from, std::vector<Index> units) {
  const std::vector<Index>& first = from.survey->first;
  Subsample kept = from;
  std::fill(kept.value.begin(), kept.value.end(), 0.0);
  for (const Index unit : units) {
    std::copy(from.value.begin() + first[unit], from.value.begin() + first[unit + 1],
              kept.value.begin() + first[unit]);
  }
  kept.share *= static_cast<double>(units.size()) / static_cast<double>(from.units.size());
  kept.units = std::move(units);
  return kept;
}

// Every set of `size` units; none if there are over `most`.
UnitSets all_sets(const std::vector<Index>& units, Index size, Index most) {
  const auto count = static_cast<Index>(units.size());
  double ways = 1;
  for (Index k = 0; k < std::min(size, count - size) && ways <= most; ++k) {
    ways = ways * (count - k) / (k + 1);
  }
  if (ways > most) return {};
  UnitSets sets;
  std::vector<char> chosen(count, 0);
  std::fill_n(chosen.begin(), size, 1);
  do {
    std::vector<Index>& set = sets.emplace_back();
    for (Index k = 0; k < count; ++k) {
      if (chosen[k] != 0) set.push_back(units[k]);
    }
  } while (std::prev_permutation(chosen.begin(), chosen.end()));
  return sets;
}

Subsample first_units(const Subsample& from, double size, Stream& stream) {
  std::vector<Index> units;
  for (const Index unit : random_order(from.survey->units(), stream)) {
    if (static_cast<double>(units.size()) >= size) break;
    if (std::binary_search(from.units.begin(), from.units.end(), unit)) units.push_back(unit);
  }
  return of_units(from, std::move(units));
}

Subsample first_visits(const Subsample& from, double size, double available, Stream& stream) {
  Subsample kept = from;
  std::vector<double> left = from.survey->value;
  // Very many visits are taken in bulk, to six standard deviations short, and the rest one by one.
  const bool is_many = size > 1000 + 10 * static_cast<double>(left.size());
  const double chance = is_many ? (size - 6 * std::sqrt(size)) / available : 0;
  double taken = 0;
  for (std::size_t entry = 0; entry < left.size(); ++entry) {
    const auto visits = static_cast<Offset>(from.value[entry]);
    kept.value[entry] = static_cast<double>(
        is_many ? boost::random::binomial_distribution<Offset>(visits, chance)(stream) : 0);
    left[entry] -= kept.value[entry];
    taken += kept.value[entry];
  }
  for (Urn visits(left); taken < size && visits.total() > 0;) {
    const Index entry = visits.take(stream);
    if (from.value[entry] == 0) continue;
    ++kept.value[entry];
    ++taken;
  }
  kept.share *= size / available;
  return kept;
}

std::vector<double> mean_of(const Replicates& values) {
  std::vector<double> means(values.front().size());
  for (std::size_t term = 0; term < means.size(); ++term) {
    double sum = 0;
    std::size_t count = 0;
    for (const std::vector<double>& draw : values) {
      if (!std::isfinite(draw[term])) continue;
      sum += draw[term];
      ++count;
    }
    means[term] = 2 * count >= values.size() ? sum / static_cast<double>(count)
                                             : std::numeric_limits<double>::quiet_NaN();
  }
  return means;
}

}  // namespace

double Standard::size_for(const Subsample& subsample) const {
  if (measure != Measure::coverage) return target;
  const Frequencies frequencies(subsample);
  return Accumulation(frequencies.links, frequencies.draws).draws_for(target);
}

Replicates subsamples(const Subsample& from, const Statistic& statistic, const Standard& standard,
                      const Draws& draws, Executor& executor) {
  const bool by_units = from.survey->has_units && standard.measure != Standard::Measure::visits;
  const double size = standard.size_for(from);
  const double available = by_units ? static_cast<double>(from.units.size())
                                    : std::accumulate(from.value.begin(), from.value.end(), 0.0);
  UnitSets sets;
  if (!(size < available)) {
    sets = {from.units};
  } else if (by_units && size == std::floor(size)) {
    sets = all_sets(from.units, static_cast<Index>(size), draws.count);
  }
  const std::size_t cycle = std::max<std::size_t>(sets.size(), 1);
  const bool repeats = sets.empty() || draws.is_statistic_random;
  Replicates values(repeats ? std::max<std::size_t>(draws.count / cycle, 1) * cycle : cycle);
  executor.for_each(values.size(), [&](std::size_t draw, int /*worker*/) {
    Stream order(draws.key, 2 * draw);
    Stream own(draws.key, 2 * draw + 1);
    // A fractional size is rounded up in its share of the draws.
    const double whole = std::floor(size + (static_cast<double>(draw) + 0.5) / draws.count);
    values[draw] = statistic(!sets.empty() ? of_units(from, sets[draw % cycle])
                             : by_units    ? first_units(from, whole, order)
                                           : first_visits(from, whole, available, order),
                             own);
  });
  return values;
}

Statistic rarefied(const Statistic& statistic, const Standard& standard, const Draws& draws,
                   Executor& executor) {
  return [=, &executor](const Subsample& from, Stream& /*stream*/) {
    return mean_of(subsamples(from, statistic, standard, draws, executor));
  };
}

}  // namespace exchnet::index
