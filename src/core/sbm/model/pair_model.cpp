#include "core/sbm/model/pair_model.h"

namespace exchnet::sbm {

std::vector<Role> PairModel::roles() const {
  std::vector<Role> used = std::visit([](auto own) { return own.roles(); }, design);
  for (const Ratio& ratio : ratios()) used.insert(used.end(), {ratio.top, ratio.bottom});
  std::sort(used.begin(), used.end());
  used.erase(std::unique(used.begin(), used.end()), used.end());
  return used;
}

std::vector<Ratio> PairModel::ratios() const {
  std::vector<Ratio> all = values.visit([](auto own) { return own.ratios(); });
  for (const Ratio& ratio : std::visit([](auto own) { return own.ratios(); }, design)) {
    all.push_back(ratio);
  }
  return all;
}

double PairModel::mean(const PairStatistics& sums, const Nuisance& nuisance) const {
  return std::visit([&](auto own) { return own.mean(values, sums, nuisance); }, design);
}

// The search's innermost call: flattened, it is two jumps and the family's own arithmetic.
__attribute__((flatten)) double PairModel::fit(const PairStatistics& sums,
                                               const Nuisance& nuisance) const {
  return std::visit([&](auto own) { return own.fit(values, sums, nuisance); }, design);
}

double PairModel::constant(const Nuisance& nuisance) const {
  if (working) return 0;
  return std::visit([&](auto own) { return own.constant(values, nuisance); }, design);
}

PairStatistics PairModel::slopes(const PairStatistics& sums, const Nuisance& nuisance,
                                 double prior) const {
  return std::visit([&](auto own) { return own.slopes(values, sums, nuisance, prior); }, design);
}

bool PairModel::has_nuisance() const {
  return values.by_sums && !working &&
         std::visit([&](auto own) { return own.has_nuisance(values); }, design);
}

Nuisance PairModel::fit_nuisance(const std::vector<PairStatistics>& pairs, double weight,
                                 const Nuisance& start) const {
  if (!has_nuisance()) return start;
  return std::visit([&](auto own) { return own.fit_nuisance(values, pairs, weight, start); },
                    design);
}

}  // namespace exchnet::sbm
