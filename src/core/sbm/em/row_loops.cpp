#include "core/sbm/em/row_loops.h"

#include <algorithm>

#include "core/base/pack_maths.h"

namespace exchnet::sbm {
namespace {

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
      first += weights[l] * pack(matrix).lanes;
      if constexpr (kPacks > 1) second += weights[l] * pack(matrix + kLanes).lanes;
      if constexpr (kPacks > 2) third += weights[l] * pack(matrix + kLanes + kLanes).lanes;
    }
  }
  pack(out).lanes = pack(base).lanes + first;
  if constexpr (kPacks > 1) pack(out + kLanes).lanes = pack(base + kLanes).lanes + second;
  if constexpr (kPacks > 2)
    pack(out + kLanes + kLanes).lanes = pack(base + kLanes + kLanes).lanes + third;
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
    Pack x = pack(values + q).lanes - top;
    const auto kept = reinterpret_cast<Bits>((x > kNegligible) & (Pack{0, 1, 2, 3} + q < count));
    x = reinterpret_cast<Pack>(reinterpret_cast<Bits>(x) & kept);
    exponentiate(x);
    x = reinterpret_cast<Pack>(reinterpret_cast<Bits>(x) & kept);
    pack(values + q).lanes = x;
    sums += x;
  }
  const double scale = 1 / sum_of(sums);
  for (int q = 0; q < width; q += kLanes) pack(values + q).lanes *= scale;
}

EXCHNET_ALWAYS_INLINE void spread(const SparseView& list, Index column, double factor,
                                  const double* change, int width, double* table,
                                  Offset row_length) {
  const Index* index = list.index;
  const double* value = list.value;
  const Index begin = list.start[column];
  const Index end = list.start[column + 1];
  for (int q = 0; q < width; q += kLanes) {
    const Pack step = factor * pack(change + q).lanes;
    const auto moved = step != 0;
    if ((moved[0] | moved[1] | moved[2] | moved[3]) == 0) continue;
    if (value == nullptr) {
      for (Index k = begin; k < end; ++k) pack(table + index[k] * row_length + q).lanes += step;
    } else {
      for (Index k = begin; k < end; ++k)
        pack(table + index[k] * row_length + q).lanes += value[k] * step;
    }
  }
}

template <auto kLoop, bool kVectorised, typename... Arguments>
void run(Arguments... arguments) {
  with_best_instructions(kVectorised, [=]() EXCHNET_INLINE_LAMBDA { kLoop(arguments...); });
}

template <bool kVectorised>
constexpr RowLoops kRowLoops{run<combine, kVectorised>, run<softmax, kVectorised>,
                             run<spread, kVectorised>};

}  // namespace

const RowLoops& choose_row_loops(bool vectorised) {
  return vectorised ? kRowLoops<true> : kRowLoops<false>;
}

}  // namespace exchnet::sbm
