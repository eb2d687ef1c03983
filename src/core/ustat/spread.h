// The spreads of one round, all in a single pass over the data.
#pragma once

#include <algorithm>
#include <type_traits>
#include <vector>

#include "core/base/executor.h"
#include "core/ustat/cells.h"
#include "core/ustat/circuit.h"
#include "core/ustat/lanes.h"

namespace exchnet::ustat {

// The value of each step of a circuit. It is empty until it is computed.
template <typename Number>
using StepValues = std::vector<std::vector<Number>>;

// Holds a run of stored cells, short enough to stay in the cache while every spread reads it.
template <typename Number>
class LayerTiles {
 public:
  static constexpr Index kLength = 512;

  LayerTiles(const Cells& cells, const LayerTable& table, Index longest)
      : cells_(cells), table_(table), length_(std::min(kLength, longest)), tiles_(table.size()) {}

  // The `length` values of a layer from the stored cell `first` on.
  EXCHNET_ALWAYS_INLINE const Number* read(Layer layer, Offset first, Index length) {
    const std::vector<int>& factors = table_.factors(layer);
    if (factors.size() == 1) return read_base(factors.front(), first, length);
    Tile& tile = tiles_[layer];
    if (tile.first != first) {
      tile.values.resize(length_);
      tile.first = first;
      const Number* so_far = read_base(factors.front(), first, length);
      for (std::size_t k = 1; k < factors.size(); ++k) {
        multiply(so_far, read_base(factors[k], first, length), length, tile.values.data());
        so_far = tile.values.data();
      }
    }
    return tile.values.data();
  }

 private:
  struct Tile {
    Offset first = -1;
    std::vector<Number> values;
  };

  EXCHNET_ALWAYS_INLINE const Number* read_base(int base, Offset first, Index length) {
    const BaseLayer layer = cells_.layers[base];
    if constexpr (std::is_same_v<Number, double>) {
      if (layer.real != nullptr) return layer.real + first;
    }
    Tile& tile = bases_[base];
    if (tile.first == first) return tile.values.data();
    tile.values.resize(length_);
    tile.first = first;
    Number* values = tile.values.data();
    Index k = 0;
    if constexpr (std::is_same_v<Number, double>) {
      for (; layer.integer != nullptr && k + 4 <= length; k += 4) {
        const int* from = layer.integer + first + k;
        const Lanes<double>::Part part{static_cast<double>(from[0]), static_cast<double>(from[1]),
                                       static_cast<double>(from[2]), static_cast<double>(from[3])};
        std::memcpy(values + k, &part, sizeof(part));
      }
    }
    for (; k < length; ++k) values[k] = Number(layer[first + k]);
    return values;
  }

  EXCHNET_ALWAYS_INLINE static void multiply(const Number* a, const Number* b, Index length,
                                             Number* product) {
    Index k = 0;
    for (Lanes<Number> left, right; k + left.kWidth <= length; k += left.kWidth) {
      left.load(a + k);
      right.load(b + k);
      left.set_product(left, right);
      left.store(product + k);
    }
    for (; k < length; ++k) product[k] = a[k] * b[k];
  }

  const Cells& cells_;
  const LayerTable& table_;
  Index length_;
  std::vector<Tile> tiles_;
  std::vector<Tile> bases_{cells_.layers.size()};
};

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

template <typename Number>
EXCHNET_ALWAYS_INLINE void spread_column(const Cells& cells, Index column,
                                         const std::vector<Spread<Number>>& spreads,
                                         LayerTiles<Number>& tiles) {
  const Offset begin = cells.column_start(column);
  const Offset end = cells.column_start(column + 1);
  for (Offset first = begin; first < end; first += tiles.kLength) {
    const auto length = static_cast<Index>(std::min<Offset>(tiles.kLength, end - first));
    const Index* rows = cells.is_dense() ? nullptr : cells.index + first;
    for (const Spread<Number>& spread : spreads) {
      const Run<Number> run{tiles.read(spread.layer, first, length), length, rows,
                            static_cast<Index>(first - begin)};
      if (spread.side == kColumns) {
        spread.target[column] += run.dot(spread.source);
      } else {
        run.add_scaled_to(spread.target, spread.source[column]);
      }
    }
  }
}

template <typename Number>
void add_to(std::vector<Number>& sum, const std::vector<Number>& part) {
  for (std::size_t k = 0; k < part.size(); ++k) sum[k] += part[k];
}

// Computes the steps `wanted`. Each chunk of columns has its own sums for the rows, so there are
// only as many chunks as leave those sums small beside the data.
template <typename Number>
void spread_all(const Cells& cells, const LayerTable& table, const Circuit& circuit,
                const std::vector<int>& wanted, StepValues<Number>& values, Executor& executor) {
  constexpr Offset kCellsPerPoll = 2'000 * Lanes<Number>::kWidth * Lanes<Number>::kWidth;
  const Offset per_chunk = std::max<Offset>(Offset{4} * cells.rows, 100'000);
  const Offset chunks = std::clamp<Offset>(cells.stored() / per_chunk, 1, 16);
  for (const int step : wanted) values[step].resize(cells.size(circuit.steps()[step].side));
  std::vector<StepValues<Number>> parts(chunks, StepValues<Number>(wanted.size()));
  executor.for_each(chunks, [&](std::size_t chunk, int /*worker*/) {
    std::vector<Spread<Number>> spreads;
    for (std::size_t k = 0; k < wanted.size(); ++k) {
      const Step& step = circuit.steps()[wanted[k]];
      const bool shared = step.side == kColumns || chunk == 0;
      if (!shared) parts[chunk][k].resize(cells.rows);
      spreads.push_back({step.layer, step.side, values[step.first].data(),
                         (shared ? values[wanted[k]] : parts[chunk][k]).data()});
    }
    LayerTiles<Number> tiles(cells, table, cells.rows);
    const auto bound = [&](std::size_t part) {
      return static_cast<Index>(static_cast<Offset>(part) * cells.columns / chunks);
    };
    const Index end = bound(chunk + 1);
    for (Index column = bound(chunk); column < end; executor.poll()) {
      const Offset pause = cells.column_start(column) + kCellsPerPoll;
      with_best_instructions(executor.vectorised(), [&]() EXCHNET_INLINE_LAMBDA {
        for (; column < end && cells.column_start(column) < pause; ++column) {
          spread_column(cells, column, spreads, tiles);
        }
      });
    }
  });
  for (const StepValues<Number>& part : parts) {
    for (std::size_t k = 0; k < wanted.size(); ++k) add_to(values[wanted[k]], part[k]);
  }
}

}  // namespace exchnet::ustat
