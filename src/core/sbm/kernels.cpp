#include "core/sbm/kernels.h"

#include <algorithm>
#include <array>
#include <cstdint>

namespace exchnet::sbm {
namespace {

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

// Several packs at once keep independent sums in flight.
template <int kPacks>
EXCHNET_ALWAYS_INLINE void combine_packs(const double* weights, int groups, int count,
                                         const double* matrix, int width, const double* base,
                                         double* out) {
  Pack first{};
  Pack second{};
  Pack third{};
  for (int group = 0; group < groups; ++group, weights += padded(count)) {
    for (int l = 0; l < count; ++l, matrix += width) {
      first += weights[l] * pack(matrix);
      if constexpr (kPacks > 1) second += weights[l] * pack(matrix + kLanes);
      if constexpr (kPacks > 2) third += weights[l] * pack(matrix + kLanes + kLanes);
    }
  }
  pack(out) = pack(base) + first;
  if constexpr (kPacks > 1) pack(out + kLanes) = pack(base + kLanes) + second;
  if constexpr (kPacks > 2) pack(out + kLanes + kLanes) = pack(base + kLanes + kLanes) + third;
}

EXCHNET_ALWAYS_INLINE void combine(const double* weights, int groups, int count,
                                   const double* matrix, int width, const double* base,
                                   double* out) {
  for (int q = 0; q < width; q += 3 * kLanes) {
    if (width - q >= 3 * kLanes) {
      combine_packs<3>(weights, groups, count, matrix + q, width, base + q, out + q);
    } else if (width - q == 2 * kLanes) {
      combine_packs<2>(weights, groups, count, matrix + q, width, base + q, out + q);
    } else {
      combine_packs<1>(weights, groups, count, matrix + q, width, base + q, out + q);
    }
  }
}

EXCHNET_ALWAYS_INLINE void softmax(double* values, int count) {
  constexpr double kNegligible = -23;
  const int width = padded(count);
  double top = values[0];
  for (int q = 1; q < count; ++q) top = std::max(top, values[q]);
  Pack sums{};
  for (int q = 0; q < width; q += kLanes) {
    Pack x = pack(values + q) - top;
    const auto kept = reinterpret_cast<Bits>((x > kNegligible) & (Pack{0, 1, 2, 3} + q < count));
    x = reinterpret_cast<Pack>(reinterpret_cast<Bits>(x) & kept);
    exponentiate(x);
    x = reinterpret_cast<Pack>(reinterpret_cast<Bits>(x) & kept);
    pack(values + q) = x;
    sums += x;
  }
  const double scale = 1 / sum_of(sums);
  for (int q = 0; q < width; q += kLanes) pack(values + q) *= scale;
}

EXCHNET_ALWAYS_INLINE void spread(const SparseView& list, Index column, double factor,
                                  const double* change, int width, double* table,
                                  Offset row_length) {
  const Index* index = list.index;
  const double* value = list.value;
  const Index begin = list.start[column];
  const Index end = list.start[column + 1];
  for (int q = 0; q < width; q += kLanes) {
    const Pack step = factor * pack(change + q);
    const auto moved = step != 0;
    if ((moved[0] | moved[1] | moved[2] | moved[3]) == 0) continue;
    if (value == nullptr) {
      for (Index k = begin; k < end; ++k) pack(table + index[k] * row_length + q) += step;
    } else {
      for (Index k = begin; k < end; ++k)
        pack(table + index[k] * row_length + q) += value[k] * step;
    }
  }
}

EXCHNET_ALWAYS_INLINE void subtract_log1p(const double* rates, double scale, double weight,
                                          int width, double* out) {
  for (int q = 0; q < width; q += kLanes) {
    Pack x = 1 + scale * pack(rates + q);
    take_log(x);
    pack(out + q) -= weight * x;
  }
}

// Each loop is compiled twice, by being inlined into both of these.
template <auto kLoop, typename... Arguments>
void portable(Arguments... arguments) {
  kLoop(arguments...);
}
template <auto kLoop, typename... Arguments>
EXCHNET_TARGET_AVX2 void wide(Arguments... arguments) {
  kLoop(arguments...);
}

}  // namespace

const Kernels& choose_kernels(bool vectorised) {
  static const Kernels kPortable{portable<combine>, portable<softmax>, portable<spread>,
                                 portable<subtract_log1p>};
  static const Kernels kWide{wide<combine>, wide<softmax>, wide<spread>, wide<subtract_log1p>};
  return vectorised ? kWide : kPortable;
}

}  // namespace exchnet::sbm
