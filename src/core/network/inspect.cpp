#include "core/network/inspect.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <limits>
#include <vector>

#include "core/base/vectors.h"

namespace exchnet {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr ValueFacts kNoValues{0, 0, kInfinity, -kInfinity, true};

// 32 bytes of stored values.
template <typename Number>
struct Wide;
template <>
struct Wide<double> {
  using Type = double __attribute__((vector_size(32)));
};
template <>
struct Wide<int> {
  using Type = int __attribute__((vector_size(32)));
};

void add_facts(ValueFacts& sum, const ValueFacts& part) {
  sum.count += part.count;
  sum.total += part.total;
  sum.minimum = std::min(sum.minimum, part.minimum);
  sum.maximum = std::max(sum.maximum, part.maximum);
  sum.whole = sum.whole && part.whole;
}

// The facts of each lane of some values.
template <typename Number>
class LaneFacts {
 public:
  using Values = typename Wide<Number>::Type;
  static constexpr int kWidth = sizeof(Values) / sizeof(Number);

  EXCHNET_ALWAYS_INLINE void add(const Number* from) {
    Values value;
    std::memcpy(&value, from, sizeof value);
    const Flags is_zero = value == 0;
    zeros_ -= is_zero;
    const Values for_low = is_zero ? Values{} + kMost : value;
    const Values for_high = is_zero ? Values{} - kMost : value;
    low_ = for_low < low_ ? for_low : low_;
    high_ = for_high > high_ ? for_high : high_;
    if constexpr (std::is_same_v<Number, double>) {
      // Adding 2^52 rounds a fraction away, and every double above it is whole.
      const Values rounder = Values{} + 0x1p52;
      auto size = reinterpret_cast<Values>(reinterpret_cast<Flags>(value) & INT64_MAX);
      size = size < rounder ? size : rounder;
      fractions_ |= (size + rounder) - rounder != size;
      total_ += value;
    } else {
      const auto real = [from](int lane) { return static_cast<double>(from[lane]); };
      total_ += Pack{real(0), real(1), real(2), real(3)} + Pack{real(4), real(5), real(6), real(7)};
    }
    ++steps_;
  }

  EXCHNET_ALWAYS_INLINE void add_to(ValueFacts& facts) const {
    for (int lane = 0; lane < kWidth; ++lane) {
      if (zeros_[lane] == steps_) continue;
      add_facts(facts, {static_cast<double>(steps_ - zeros_[lane]), 0, 1.0 * low_[lane],
                        1.0 * high_[lane], fractions_[lane] == 0});
    }
    facts.total += sum_of(total_);
  }

 private:
  using Flags = decltype(Values{} == 0);
  static constexpr Number kMost = std::numeric_limits<Number>::max();

  Wide<double>::Type total_{};
  Values low_ = Values{} + kMost;
  Values high_ = Values{} - kMost;
  Flags zeros_{};
  Flags fractions_{};
  int steps_ = 0;
};

template <typename Number>
EXCHNET_ALWAYS_INLINE ValueFacts scan_run(const Number* values, Offset count) {
  constexpr Offset kWidth = LaneFacts<Number>::kWidth;
  LaneFacts<Number> lanes;
  // Memory serves several distant runs faster than one.
  constexpr Offset kRuns = 4;
  const Offset length = count / (kRuns * kWidth) * kWidth;
  for (Offset k = 0; k < length; k += kWidth) {
#pragma GCC unroll 4
    for (Offset run = 0; run < kRuns; ++run) lanes.add(values + run * length + k);
  }
  std::array<Number, kRuns * kWidth> rest{};
  std::copy(values + kRuns * length, values + count, rest.begin());
  for (Offset run = 0; run < kRuns; ++run) lanes.add(rest.data() + run * kWidth);
  ValueFacts facts = kNoValues;
  lanes.add_to(facts);
  return facts;
}

template <typename Number>
ValueFacts scan(const Number* values, Offset count, Executor& executor) {
  constexpr Offset kChunk = 1 << 18;
  std::vector<ValueFacts> parts(chunk_count(count, kChunk));
  for_each_chunk(executor, count, kChunk, [&](std::size_t task, Offset begin, Offset end) {
    with_best_instructions(executor.vectorised(), [&]() EXCHNET_INLINE_LAMBDA {
      parts[task] = scan_run(values + begin, end - begin);
    });
  });
  ValueFacts facts = kNoValues;
  for (const ValueFacts& part : parts) add_facts(facts, part);
  return facts;
}

// Walking the columns in order meets each column's entries, mirrored, in order too.
std::optional<Cell> find_sparse_asymmetry(const SparseView& matrix) {
  std::vector<Index> next(matrix.start, matrix.start + matrix.columns);
  for (Index column = 0; column < matrix.columns; ++column) {
    for (Index k = matrix.start[column]; k < matrix.start[column + 1]; ++k) {
      const Index row = matrix.index[k];
      const Index mirror = next[row]++;
      if (mirror == matrix.start[row + 1] || matrix.index[mirror] > column) {
        return Cell{row, column};
      }
      if (matrix.index[mirror] < column) return Cell{matrix.index[mirror], row};
      if (matrix.value != nullptr && matrix.value[mirror] != matrix.value[k]) {
        return Cell{row, column};
      }
    }
  }
  return std::nullopt;
}

// Tiles keep both a cell and its mirror in cache.
template <typename Read>
std::optional<Cell> find_dense_asymmetry(Index nodes, const Read& read) {
  constexpr Index kTile = 32;
  for (Index top = 0; top < nodes; top += kTile) {
    for (Index column = top; column < nodes; ++column) {
      for (Index row = top; row < std::min(column, top + kTile); ++row) {
        if (read(row, column) != read(column, row)) return Cell{row, column};
      }
    }
  }
  return std::nullopt;
}

std::optional<Cell> find_mask_asymmetry(const Mask& mask) {
  if (mask.form == MaskForm::complete) return std::nullopt;
  if (mask.form == MaskForm::missing || mask.form == MaskForm::observed) {
    return find_sparse_asymmetry(mask.listed);
  }
  if (mask.form == MaskForm::nodes &&
      std::equal(mask.sampled_rows, mask.sampled_rows + mask.rows, mask.sampled_columns)) {
    return std::nullopt;
  }
  return find_dense_asymmetry(mask.rows,
                              [&](Index row, Index column) { return mask.observed(row, column); });
}

}  // namespace

ValueFacts scan_values(const Network& network, Executor& executor) {
  const Values& values = network.values;
  const Offset cells = Offset{network.rows} * network.columns;
  if (values.is_sparse()) return scan(values.sparse.value, values.sparse.size(), executor);
  if (values.real != nullptr) return scan(values.real, cells, executor);
  return scan(values.integer, cells, executor);
}

std::optional<Cell> find_asymmetry(const Network& network) {
  if (const std::optional<Cell> cell = find_mask_asymmetry(network.mask)) return cell;
  if (network.values.is_sparse()) return find_sparse_asymmetry(network.values.sparse);
  return find_dense_asymmetry(network.rows,
                              [&](Index row, Index column) { return network.value(row, column); });
}

std::optional<Cell> find_hidden_link(const Network& network) {
  std::optional<Cell> found;
  for (Index column = 0; column < network.columns && !found; ++column) {
    if (network.mask.form != MaskForm::complete) {
      network.for_each_link(column, [&](Index row, double /*value*/) {
        if (!network.mask.observed(row, column)) found = Cell{row, column};
      });
    } else if (network.mask.one_mode && network.value(column, column) != 0.0) {
      found = Cell{column, column};
    }
  }
  return found;
}

}  // namespace exchnet
