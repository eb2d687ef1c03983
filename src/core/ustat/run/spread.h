// The spreads of one round, all in a single pass over the data.
#pragma once

#include <algorithm>
#include <array>
#include <type_traits>
#include <vector>

#include "core/base/executor.h"
#include "core/ustat/plan/circuit.h"
#include "core/ustat/run/tiles.h"

namespace exchnet::ustat {

// The value of each step of a circuit. It is empty until it is computed.
template <typename Number>
using StepValues = std::vector<Vector<Number>>;

template <typename Number>
struct Spread {
  const Number* source = nullptr;  // null for ones
  Number* target = nullptr;        // null if there is no spread

  EXCHNET_ALWAYS_INLINE Number weight(Index node) const {
    return source == nullptr ? Number(1) : source[node];
  }
};

// A spread to each side, which share one reading of their layer.
template <typename Number>
struct SpreadPair {
  LayerId layer;
  std::array<Spread<Number>, 2> to{};
};

// Gives a spread to a pair of its layer that has room for it.
template <typename Number>
void add_spread(std::vector<SpreadPair<Number>>& pairs, LayerId layer, Side side,
                const Spread<Number>& spread) {
  auto pair = std::find_if(pairs.begin(), pairs.end(), [&](const SpreadPair<Number>& other) {
    return other.layer == layer && other.to[side].target == nullptr;
  });
  if (pair == pairs.end()) pair = pairs.insert(pair, {layer});
  pair->to[side] = spread;
}

// Some spreads on their way through a range of columns.
template <typename Number>
class Pass {
 public:
  Pass(const Cells& cells, const LayerTable& table, std::vector<SpreadPair<Number>> pairs)
      : cells_(cells), table_(table), pairs_(std::move(pairs)), tiles_(1, {cells, table}) {}

  void run(Index first_column, Index end_column, Executor& executor) {
    column_ = first_column;
    if constexpr (std::is_same_v<Number, double>) {
      if (cells_.is_dense() && cells_.rows >= kLeastPanelRows) run_panels(end_column, executor);
    }
    const Offset end = cells_.column_start(end_column);
    for (Offset first = cells_.column_start(column_); first < end; first += kLength) {
      run_tile(first, std::min(end, first + kLength));
      poll(executor);
    }
  }

 private:
  static constexpr Index kLength = LayerTiles<Number>::kLength;

  // Dense columns go four at a time: memory serves several runs faster than one, and the rows' sums
  // are written a quarter as often.
  static constexpr Index kPanel = 4;
  static constexpr Index kLeastPanelRows = 32;

  void poll(Executor& executor) {
    if (++tiles_done_ % (Lanes<Number>::kWidth * Lanes<Number>::kWidth) == 0) executor.poll();
  }

  void run_panels(Index end_column, Executor& executor) {
    while (tiles_.size() < kPanel) tiles_.emplace_back(cells_, table_);
    for (; column_ + kPanel <= end_column; column_ += kPanel) {
      for (Index row = 0; row < cells_.rows; row += kLength) {
        with_best_instructions(executor.vectorised(), [&]() EXCHNET_INLINE_LAMBDA {
          for (const SpreadPair<Number>& pair : pairs_) {
            const Index length = std::min(kLength, cells_.rows - row);
            const std::vector<int>& factors = table_.factors(pair.layer);
            switch (factors.front() == factors.back() ? factors.size() : 1) {
              case 2:
                run_panel<2>(pair, row, length);
                break;
              case 3:
                run_panel<3>(pair, row, length);
                break;
              case 4:
                run_panel<4>(pair, row, length);
                break;
              default:
                run_panel<1>(pair, row, length);
            }
          }
        });
        poll(executor);
      }
    }
  }

  template <int kPower>
  EXCHNET_ALWAYS_INLINE static void raise(Pack& value) {
    if constexpr (kPower == 3) value *= value * value;
    if constexpr (kPower % 2 == 0) value *= value;
    if constexpr (kPower == 4) value *= value;
  }

  // A small power of one base layer is raised as it is read, and not stored.
  template <int kPower>
  EXCHNET_ALWAYS_INLINE void run_panel(const SpreadPair<double>& pair, Index first_row,
                                       Index length) {
    const auto [to_rows, to_columns] = pair.to;
    std::array<const double*, kPanel> values{};
    std::array<double, kPanel> scales{};
    for (Index k = 0; k < kPanel; ++k) {
      const Offset cell = cells_.column_start(column_ + k) + first_row;
      values[k] = kPower == 1 ? tiles_[k].read(pair.layer, cell, length)
                              : tiles_[k].read_base(table_.factors(pair.layer)[0], cell, length);
      scales[k] = to_rows.weight(column_ + k);
    }
    Pack sums[kPanel] = {};  // A std::array would drop the attributes of Pack.
    Index done = 0;
    for (; done + kLanes <= length; done += kLanes) {
      const Index row = first_row + done;
      const Pack weights =
          to_columns.source == nullptr ? Pack{} + 1 : pack(to_columns.source + row).lanes;
      Pack cells[kPanel];
#pragma GCC unroll 4
      for (Index k = 0; k < kPanel; ++k) {
        cells[k] = pack(values[k] + done).lanes;
        raise<kPower>(cells[k]);
        sums[k] += cells[k] * weights;
      }
      if (to_rows.target == nullptr) continue;
      Pack rows = pack(to_rows.target + row).lanes;
#pragma GCC unroll 4
      for (Index k = 0; k < kPanel; ++k) rows += cells[k] * scales[k];
      pack(to_rows.target + row).lanes = rows;
    }
#pragma GCC unroll 4
    for (Index k = 0; k < kPanel; ++k) {
      Pack last{};
      for (Index cell = 0; done + cell < length; ++cell) last[cell] = values[k][done + cell];
      raise<kPower>(last);
      std::array<double, kLanes> rest{};
      pack(rest.data()).lanes = last;
      add_cells(pair, column_ + k, rest.data(), length - done, sum_of(sums[k]),
                [&](Index cell) { return first_row + done + cell; });
    }
  }

  void run_tile(Offset first, Offset end) {
    while (cells_.column_start(column_ + 1) <= first) ++column_;
    for (const SpreadPair<Number>& pair : pairs_) {
      const Number* values = tiles_[0].read(pair.layer, first, static_cast<Index>(end - first));
      Offset from = first;
      for (Index column = column_; from < end; ++column) {
        const Offset to = std::min(end, cells_.column_start(column + 1));
        const auto first_row = static_cast<Index>(from - cells_.column_start(column));
        add_cells(pair, column, values + (from - first), static_cast<Index>(to - from), Number{},
                  [&](Index cell) {
                    return cells_.is_dense() ? first_row + cell : cells_.index[from + cell];
                  });
        from = to;
      }
    }
  }

  // Spreads some cells of one column, one by one. `sum` is what its other cells gave the column.
  template <typename RowOf>
  EXCHNET_ALWAYS_INLINE static void add_cells(const SpreadPair<Number>& pair, Index column,
                                              const Number* values, Index count, Number sum,
                                              const RowOf& row_of) {
    const auto [to_rows, to_columns] = pair.to;
    if (to_rows.target != nullptr) {
      const Number scale = to_rows.weight(column);
      for (Index k = 0; k < count; ++k) to_rows.target[row_of(k)] += values[k] * scale;
    }
    if (to_columns.target != nullptr) {
      for (Index k = 0; k < count; ++k) sum += values[k] * to_columns.weight(row_of(k));
      to_columns.target[column] += sum;
    }
  }

  const Cells& cells_;
  const LayerTable& table_;
  std::vector<SpreadPair<Number>> pairs_;
  std::vector<LayerTiles<Number>> tiles_;  // for each column of a panel
  Index column_ = 0;
  Offset tiles_done_ = 0;
};

template <typename Number>
void add_to(Vector<Number>& sum, const Vector<Number>& part) {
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
    std::vector<SpreadPair<Number>> pairs;
    for (Offset k = first; k < std::min(count, first + per_pass); ++k) {
      const Step& step = circuit.steps()[wanted[k]];
      const bool shared = step.side == kColumns || chunk == 0;
      if (!shared) parts[chunk][k].resize(cells.rows);
      const bool from_ones = circuit.steps()[step.first].kind == Step::kOnes;
      add_spread<Number>(pairs, step.layer, step.side,
                         {from_ones ? nullptr : values[step.first].data(),
                          (shared ? values[wanted[k]] : parts[chunk][k]).data()});
    }
    const auto bound = [&](Offset part) {
      return static_cast<Index>(part * cells.columns / chunks);
    };
    Pass<Number>(cells, table, std::move(pairs)).run(bound(chunk), bound(chunk + 1), executor);
  });
  for (const StepValues<Number>& part : parts) {
    for (Offset k = 0; k < count; ++k) add_to(values[wanted[k]], part[k]);
  }
}

}  // namespace exchnet::ustat
