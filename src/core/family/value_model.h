// The log-likelihood of a block pair's observed values, in whichever family.
#pragma once

#include "core/family/families.h"

namespace exchnet::family {

struct ValueModel {
  Family family;
  ValueSummary summary;
  bool by_sums = true;  // false when a term for each dyad holds the levels' likelihood instead

  // Calls visitor(family), with the family as its own type.
  template <typename Visitor>
  auto visit(const Visitor& visitor) const {
    return std::visit(visitor, family);
  }

  bool has_dispersion() const {
    return visit([](auto own) { return own.kDispersed; });
  }

  double mean(const PairStatistics& sums) const {
    return visit([&](auto own) { return own.mean(summary.or_average(sums), summary); });
  }

  double fit(const PairStatistics& sums, double dispersion) const {
    return visit([&](auto own) {
      return (by_sums ? own.fit(sums, summary, dispersion) : 0) + own.other_fit(sums);
    });
  }

  double constant(double dispersion) const {
    return summary.base + visit([&](auto own) { return own.constant(summary, dispersion); });
  }

  PairStatistics slopes(const PairStatistics& sums, double dispersion, double prior) const {
    PairStatistics slopes{};
    visit([&](auto own) {
      own.add_other_slopes(summary.or_average(sums), prior, slopes);
      if (by_sums) own.add_slopes(summary.or_average(sums), summary, dispersion, prior, slopes);
    });
    return slopes;
  }

  // For all ordered `pairs`, each of which counts `weight`.
  double best_dispersion(const std::vector<PairStatistics>& pairs, double weight,
                         double start) const {
    return visit([&](auto own) {
      const auto of_pairs = [&](double dispersion) {
        double total = 0;
        for (const PairStatistics& sums : pairs) total += own.fit(sums, summary, dispersion);
        return weight * total;
      };
      const auto total = [&](double x) { return of_pairs(x) + own.constant(summary, x); };
      return own.best_dispersion(of_pairs, total, summary, start);
    });
  }
};

}  // namespace exchnet::family
