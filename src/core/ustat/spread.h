// The spreads of one round, all in a single pass over the data.
#pragma once

#include <algorithm>
#include <vector>

#include "core/base/executor.h"
#include "core/ustat/circuit.h"
#include "core/ustat/tiles.h"

namespace exchnet::ustat {

// The value of each step of a circuit. It is empty until it is computed.
template <typename Number>
using StepValues = std::vector<std::vector<Number>>;

// A run of cells in one column. Without `rows`, they are in consecutive rows from `first_row`.
template <typename Number>
struct Run {
  const Number* values;
  Index length;
  const Index* rows;
  Index first_row;

  Index row(Index k) const { return rows != nullptr ? rows[k] : first_row + k; }

  EXCHNET_ALWAYS_INLINE Number dot(const Number* by_row) const {
    Lanes<Number> sums;
    Index k = 0;
    for (Lanes<Number> a, b; rows == nullptr && k + a.kWidth <= length; k += a.kWidth) {
      a.load(values + k);
      b.load(by_row + first_row + k);
      sums.add_product(a, b);
    }
    Number sum = sums.sum();
    for (; k < length; ++k) sum += values[k] * by_row[row(k)];
    return sum;
  }

  EXCHNET_ALWAYS_INLINE void add_scaled_to(Number* by_row, const Number scale) const {
    Index k = 0;
    for (Lanes<Number> a, sums; rows == nullptr && k + a.kWidth <= length; k += a.kWidth) {
      a.load(values + k);
      sums.load(by_row + first_row + k);
      sums.add_scaled(a, scale);
      sums.store(by_row + first_row + k);
    }
    for (; k < length; ++k) by_row[row(k)] += values[k] * scale;
  }
};

template <typename Number>
struct Spread {
  Layer layer;
  Side side;  // of `target`
  const Number* source;
  Number* target;
};

// Some spreads on their way through a range of columns.
template <typename Number>
class Pass {
 public:
  Pass(const Cells& cells, const LayerTable& table, std::vector<Spread<Number>> spreads)
      : cells_(cells), spreads_(std::move(spreads)), tiles_(cells, table) {}

  void run(Index first_column, Index end_column, Executor& executor) {
    constexpr Offset kCellsPerPoll = 2 * kLength * Lanes<Number>::kWidth * Lanes<Number>::kWidth;
    column_ = first_column;
    const Offset end = cells_.column_start(end_column);
    for (Offset first = cells_.column_start(first_column); first < end; executor.poll()) {
      const Offset pause = std::min(end, first + kCellsPerPoll);
      with_best_instructions(executor.vectorised(), [&]() EXCHNET_INLINE_LAMBDA {
        for (; first < pause; first += kLength) run_tile(first, std::min(end, first + kLength));
      });
    }
  }

 private:
  static constexpr Offset kLength = LayerTiles<Number>::kLength;

  EXCHNET_ALWAYS_INLINE void run_tile(Offset first, Offset end) {
    while (cells_.column_start(column_ + 1) <= first) ++column_;
    Offset fetched = end;
    const Offset share = kLength / static_cast<Offset>(spreads_.size());
    for (const Spread<Number>& spread : spreads_) {
      fetched = prefetch(fetched, share);
      const Number* values = tiles_.read(spread.layer, first, static_cast<Index>(end - first));
      Offset from = first;
      for (Index column = column_; from < end; ++column) {
        const Offset to = std::min(end, cells_.column_start(column + 1));
        const Run<Number> run{values + (from - first), static_cast<Index>(to - from),
                              cells_.is_dense() ? nullptr : cells_.index + from,
                              static_cast<Index>(from - cells_.column_start(column))};
        if (spread.side == kColumns) {
          spread.target[column] += run.dot(spread.source);
        } else {
          run.add_scaled_to(spread.target, spread.source[column]);
        }
        from = to;
      }
    }
  }

  // Each spread fetches a share of the next tile, so that memory and arithmetic overlap.
  EXCHNET_ALWAYS_INLINE Offset prefetch(Offset from, Offset count) const {
    const BaseLayer layer = cells_.layers.front();
    const Offset end = std::min(from + count, cells_.stored());
    for (; layer.real != nullptr && from < end; from += 8) __builtin_prefetch(layer.real + from);
    for (; layer.integer != nullptr && from < end; from += 16) {
      __builtin_prefetch(layer.integer + from);
    }
    return from;
  }

  const Cells& cells_;
  std::vector<Spread<Number>> spreads_;
  LayerTiles<Number> tiles_;
  Index column_ = 0;
};

template <typename Number>
void add_to(std::vector<Number>& sum, const std::vector<Number>& part) {
  for (std::size_t k = 0; k < part.size(); ++k) sum[k] += part[k];
}

// Computes the steps `wanted`. Each chunk of columns has its own sums for the rows, so there are
// only as many chunks as leave those sums small beside the data. Sparse data reach the rows in no
// order, so a pass then takes only as many spreads as have their vectors fit in the cache.
template <typename Number>
void spread_all(const Cells& cells, const LayerTable& table, const Circuit& circuit,
                const std::vector<int>& wanted, StepValues<Number>& values, Executor& executor) {
  const Offset per_chunk = std::max<Offset>(Offset{32} * cells.rows, 100'000);
  const Offset chunks = std::clamp<Offset>(cells.stored() / per_chunk, 1, 16);
  const auto count = static_cast<Offset>(wanted.size());
  const Offset per_pass = cells.is_dense() ? count : std::max(1, 50'000 / std::max(cells.rows, 1));
  const std::size_t passes = chunk_count(count, per_pass);
  for (const int step : wanted) values[step].resize(cells.size(circuit.steps()[step].side));
  std::vector<StepValues<Number>> parts(chunks, StepValues<Number>(count));
  executor.for_each(chunks * passes, [&](std::size_t task, int /*worker*/) {
    const auto chunk = static_cast<Offset>(task / passes);
    const Offset first = static_cast<Offset>(task % passes) * per_pass;
    std::vector<Spread<Number>> spreads;
    for (Offset k = first; k < std::min(count, first + per_pass); ++k) {
      const Step& step = circuit.steps()[wanted[k]];
      const bool shared = step.side == kColumns || chunk == 0;
      if (!shared) parts[chunk][k].resize(cells.rows);
      spreads.push_back({step.layer, step.side, values[step.first].data(),
                         (shared ? values[wanted[k]] : parts[chunk][k]).data()});
    }
    const auto bound = [&](Offset part) {
      return static_cast<Index>(part * cells.columns / chunks);
    };
    Pass<Number>(cells, table, std::move(spreads)).run(bound(chunk), bound(chunk + 1), executor);
  });
  for (const StepValues<Number>& part : parts) {
    for (Offset k = 0; k < count; ++k) add_to(values[wanted[k]], part[k]);
  }
}

}  // namespace exchnet::ustat
