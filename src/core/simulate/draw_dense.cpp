#include <algorithm>
#include <cstddef>
#include <numeric>
#include <optional>

#include "core/simulate/draw.h"

namespace exchnet::simulate {

namespace {

constexpr Offset kCellsPerTask = 16384;

// Copies the upper triangle onto the lower one, in tiles that stay in the cache.
template <class Value>
void mirror(Value* values, Offset size, Executor& executor) {
  for_each_chunk(executor, size, 64, [&](std::size_t /*task*/, Offset first, Offset end) {
    for (Offset row = first + 1; row < size; ++row) {
      for (Offset column = first; column < std::min(end, row); ++column) {
        values[column * size + row] = values[row * size + column];
      }
    }
  });
}

// Independent Poisson counts are their total, thrown one by one at the rows in proportion to the
// means. That costs a column its total and not its length, and needs one law for all columns.
class CountThrower {
 public:
  explicit CountThrower(const std::vector<double>& weights)
      : rows_(weights.size()), total_(std::accumulate(weights.begin(), weights.end(), 0.0)) {
    if (total_ > 0.0) rows_.add(weights);
  }

  template <class Value>
  void add_counts(double scale, ValueSampler& sample, Stream& stream, Value* out) const {
    const auto count = static_cast<Offset>(sample(scale * total_));
    Stream local = stream;  // A copy stays in registers.
    for (Offset thrown = 0; thrown < count; ++thrown) ++out[rows_.draw(0, local())];
    stream = local;
  }

  bool pays(double scale, Offset rows) const {
    return scale * total_ < kLargestThrownMean * static_cast<double>(rows);
  }

 private:
  static constexpr double kLargestThrownMean = 4.0;

  AliasTables rows_;
  double total_;
};

template <class Value>
void fill(const BlockModel& model, std::uint64_t key, Executor& executor, Value* values) {
  const Offset rows = model.rows.size();
  const Offset columns = model.columns.size();
  const Offset width = std::max<Offset>(1, kCellsPerTask / rows);
  const double* weight = model.rows.weight.data();
  const Index* block = model.rows.block.data();
  std::optional<CountThrower> thrower;
  if (model.distribution.family == Family::poisson && model.rows.blocks == 1) {
    thrower.emplace(model.rows.weight);
  }
  for_each_chunk(executor, columns, width, [&](std::size_t task, Offset first, Offset end) {
    executor.poll();
    Stream stream(key, task);
    ValueSampler sample(model.distribution, stream);
    for (Offset column = first; column < end; ++column) {
      const double* means = model.means_of_column(static_cast<Index>(column));
      const double scale = model.columns.weight[column];
      Value* out = values + column * rows;
      if (thrower && thrower->pays(scale * means[0], rows)) {
        std::fill(out, out + rows, Value{0});
        thrower->add_counts(scale * means[0], sample, stream, out);
      } else {
        const Offset drawn = model.symmetric ? column : rows;
        for (Offset row = 0; row < drawn; ++row) {
          out[row] = static_cast<Value>(sample(weight[row] * scale * means[block[row]]));
        }
      }
      if (model.one_mode) {
        out[column] = 0;
      }
    }
  });
  if (model.symmetric) {
    mirror(values, rows, executor);
  }
}

}  // namespace

void draw_dense(const BlockModel& model, std::uint64_t key, Executor& executor, int* values) {
  fill(model, key, executor, values);
}

void draw_dense(const BlockModel& model, std::uint64_t key, Executor& executor, double* values) {
  fill(model, key, executor, values);
}

void draw_in_place(const Distribution& distribution, double chance, std::uint64_t key,
                   Executor& executor, double* means, Offset count) {
  for_each_chunk(executor, count, kCellsPerTask, [&](std::size_t task, Offset first, Offset end) {
    executor.poll();
    Stream stream(key, task);
    ValueSampler sample(distribution, stream);
    for (Offset cell = first; cell < end; ++cell) {
      means[cell] = chance < 1.0 ? sample.screened(means[cell], chance) : sample(means[cell]);
    }
  });
}

}  // namespace exchnet::simulate
