// The probability of a link, when the chance that a dyad goes unseen depends on its value.
#pragma once

#include <algorithm>
#include <cmath>

namespace exchnet::design {

// Maximises ones log(p) + zeros log(1 - p) + unseen log(if_zero (1 - p) + if_one p).
inline double censored_probability(double ones, double zeros, double unseen, double if_zero,
                                   double if_one) {
  // The score is a quadratic in p; each branch is the form of its root that does not cancel.
  const double gap = if_one - if_zero;
  const double square = -gap * (ones + zeros + unseen);
  const double linear = gap * (ones + unseen) - if_zero * (ones + zeros);
  const double root = std::sqrt(std::max(linear * linear - 4 * square * ones * if_zero, 0.0));
  if (linear < 0) return std::min(2 * ones * if_zero / (root - linear), 1.0);
  return square < 0 ? std::min((linear + root) / (-2 * square), 1.0) : 0.5;
}

}  // namespace exchnet::design
