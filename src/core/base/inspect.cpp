#include "core/base/inspect.h"

#include <algorithm>
#include <cstring>
#include <limits>
#include <vector>

#include "core/base/vectors.h"

namespace exchnet {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr ValueFacts kNoValues{0, 0, kInfinity, -kInfinity, true};
using Reals = double __attribute__((vector_size(kLanes * sizeof(double))));
using Integers = int __attribute__((vector_size(kLanes * sizeof(int))));

void add_facts(ValueFacts& sum, const ValueFacts& part) {
  sum.count += part.count;
  sum.total += part.total;
  sum.minimum = std::min(sum.minimum, part.minimum);
  sum.maximum = std::max(sum.maximum, part.maximum);
  sum.whole = sum.whole && part.whole;
}

template <typename Stored, typename Number>
EXCHNET_ALWAYS_INLINE ValueFacts scan_run(const Number* values, Offset count) {
  const Reals zero{};
  const Reals infinite = zero + kInfinity;
  // Adding 2^52 rounds a fraction away, and every double above it is whole.
  const Reals rounder = zero + 0x1p52;
  Reals total = zero;
  Reals low = infinite;
  Reals high = -infinite;
  decltype(zero == zero) links{};
  decltype(zero == zero) fractions{};
  for (Offset k = 0; k < count; k += kLanes) {
    Stored stored{};
    if (k + kLanes <= count) {
      std::memcpy(&stored, values + k, sizeof stored);
    } else {
      for (int lane = 0; k + lane < count; ++lane) stored[lane] = values[k + lane];
    }
    const Reals value = __builtin_convertvector(stored, Reals);
    const auto is_link = value != zero;
    links -= is_link;
    total += value;
    const Reals for_low = is_link ? value : infinite;
    const Reals for_high = is_link ? value : -infinite;
    low = for_low < low ? for_low : low;
    high = for_high > high ? for_high : high;
    if constexpr (std::is_same_v<Number, double>) {
      const Reals size = value < zero ? -value : value;
      fractions |= (size < rounder) & ((size + rounder) - rounder != size);
    }
  }
  ValueFacts facts = kNoValues;
  for (int lane = 0; lane < kLanes; ++lane) {
    add_facts(facts, {static_cast<double>(links[lane]), total[lane], low[lane], high[lane],
                      fractions[lane] == 0});
  }
  return facts;
}

template <typename Stored, typename Number>
ValueFacts scan(const Number* values, Offset count, Executor& executor) {
  constexpr Offset kChunk = 1 << 18;
  std::vector<ValueFacts> parts(chunk_count(count, kChunk));
  for_each_chunk(executor, count, kChunk, [&](std::size_t task, Offset begin, Offset end) {
    with_best_instructions(executor.vectorised(), [&]() EXCHNET_INLINE_LAMBDA {
      parts[task] = scan_run<Stored>(values + begin, end - begin);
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
  if (values.is_sparse()) return scan<Reals>(values.sparse.value, values.sparse.size(), executor);
  if (values.real != nullptr) return scan<Reals>(values.real, cells, executor);
  return scan<Integers>(values.integer, cells, executor);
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
