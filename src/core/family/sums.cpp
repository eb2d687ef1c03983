#include "core/family/sums.h"

#include <algorithm>

namespace exchnet::family {
namespace {

constexpr int kTabled = 1 << 14;

const std::vector<double> kXLogX = [] {
  std::vector<double> table(kTabled, 0.0);
  for (int x = 2; x < kTabled; ++x) table[x] = x * std::log(x);
  return table;
}();

bool is_tabled(double x) { return x >= 0 && x < kTabled && static_cast<int>(x) == x; }

}  // namespace

void ValueSummary::absorb(const ValueSummary& other) {
  dyads += other.dyads;
  links += other.links;
  squares += other.squares;
  least_link = std::min(least_link, other.least_link);
  logs += other.logs;
  base += other.base;
  for (const auto& [value, count] : other.histogram) histogram[value] += count;
  for (int role = 0; role < kRoles; ++role) {
    average[role] += (other.average[role] - average[role]) * other.dyads / dyads;
  }
}

double x_log_x(double x) { return is_tabled(x) ? kXLogX[static_cast<int>(x)] : weighted_log(x, x); }

double share_fit(double hits, double trials) {
  if (hits <= kNone || trials - hits <= kNone) return 0;
  if (is_tabled(trials) && is_tabled(hits)) {
    return kXLogX[static_cast<int>(hits)] + kXLogX[static_cast<int>(trials - hits)] -
           kXLogX[static_cast<int>(trials)];
  }
  const double p = hits / trials;
  return hits * std::log(p) + (trials - hits) * log_of_one_plus(-p);
}

void add_share_slopes(const PairStatistics& sums, Ratio share, double prior,
                      PairStatistics& slopes) {
  const double hits = std::max(sums[share.top], 0.0) + prior;
  const double misses = std::max(sums[share.bottom] - sums[share.top], 0.0) + prior;
  slopes[share.top] += std::log(hits / misses);
  slopes[share.bottom] -= log_of_one_plus(hits / misses);
}

}  // namespace exchnet::family
