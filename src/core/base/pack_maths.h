// The exponential and the logarithm of four doubles at once. Eigen 3.3 has no such logarithm, and
// target attributes do not widen its code.
#pragma once

#include <cstdint>

#include "core/base/vectors.h"

namespace exchnet {

using Bits __attribute__((vector_size(sizeof(Pack)))) = std::uint64_t;

constexpr double kLogTwo = 0.6931471805599453;
constexpr unsigned kFractionBits = 52;
// Adding this rounds to a whole number, and leaves it in the lowest bits.
constexpr double kRounder = 0x1.8p52;

// In place, for arguments from -700 to 0. The relative error is below 1e-12.
EXCHNET_ALWAYS_INLINE void exponentiate(Pack& x) {
  const Pack rounded = x * (1 / kLogTwo) + kRounder;
  const Pack r = x - (rounded - kRounder) * kLogTwo;
  const Pack r2 = r * r;
  const Pack r4 = r2 * r2;
  const Pack low = (1 + r) + r2 * (1.0 / 2 + r * (1.0 / 6));
  const Pack middle = (1.0 / 24 + r * (1.0 / 120)) + r2 * (1.0 / 720 + r * (1.0 / 5040));
  const Pack high = (1.0 / 40320 + r * (1.0 / 362880)) + r2 * (1.0 / 3628800);
  const Pack series = low + r4 * (middle + r4 * high);
  x = reinterpret_cast<Pack>(reinterpret_cast<Bits>(series) +
                             (reinterpret_cast<Bits>(rounded) << kFractionBits));
}

// In place, for finite arguments of 1 or more, by the series of atanh on the mantissa.
EXCHNET_ALWAYS_INLINE void take_log(Pack& x) {
  constexpr std::uint64_t kRootHalf = 0x3fe6a09e667f3bcd;
  const Bits exponent = (reinterpret_cast<Bits>(x) - kRootHalf) >> kFractionBits;
  const auto mantissa =
      reinterpret_cast<Pack>(reinterpret_cast<Bits>(x) - (exponent << kFractionBits));
  const Pack rounder = Pack{} + kRounder;
  const Pack power = reinterpret_cast<Pack>(exponent + reinterpret_cast<Bits>(rounder)) - kRounder;
  const Pack s = (mantissa - 1) / (mantissa + 1);
  const Pack s2 = s * s;
  const Pack s4 = s2 * s2;
  const Pack low = (2 + s2 * (2.0 / 3)) + s4 * (2.0 / 5 + s2 * (2.0 / 7));
  const Pack high = (2.0 / 9 + s2 * (2.0 / 11)) + s4 * (2.0 / 13 + s2 * (2.0 / 15));
  x = power * kLogTwo + s * (low + s4 * s4 * high);
}

}  // namespace exchnet
