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

// Divisible counts are their total, thrown one by one at the rows in proportion to the
// means. That costs a column its total and not its length, and needs one law for all columns.
class CountThrower {
 public:
  explicit CountThrower(const std::vector<double>& weights)
      : rows_(weights.size()), total_(std::accumulate(weights.begin(), weights.end(), 0.0)) {
    if (total_ > 0.0) rows_.add(weights);
  }

  template <class Family, class Value>
  void add_counts(double scale, const family::Law& law, Noise& noise, Value* out) const {
    const auto count = static_cast<Offset>(Family::draw(scale * total_, law, noise));
    Stream local = noise.stream;  // A copy stays in registers.
    for (Offset thrown = 0; thrown < count; ++thrown) ++out[rows_.draw(0, local())];
    noise.stream = local;
  }

  bool pays(double scale, Offset rows) const {
    return scale * total_ < kLargestThrownMean * static_cast<double>(rows);
  }

 private:
  static constexpr double kLargestThrownMean = 4.0;

  family::AliasTables rows_;
  double total_;
};

template <class Family, class Value>
void fill(const BlockModel& model, std::uint64_t key, Executor& executor, Value* values) {
  const Offset rows = model.rows.size();
  const Offset columns = model.columns.size();
  const Offset width = std::max<Offset>(1, kCellsPerTask / rows);
  const double* weight = model.rows.weight.data();
  const Index* block = model.rows.block.data();
  std::optional<CountThrower> thrower;
  const family::Law law = model.distribution.law;
  if (Family::kDivisible && model.rows.blocks == 1) {
    thrower.emplace(model.rows.weight);
  }
  for_each_chunk(executor, columns, width, [&](std::size_t task, Offset first, Offset end) {
    executor.poll();
    Stream stream(key, task);
    Noise noise(stream);
    for (Offset column = first; column < end; ++column) {
      const double* means = model.means_of_column(static_cast<Index>(column));
      const double scale = model.columns.weight[column];
      Value* out = values + column * rows;
      if (thrower && thrower->pays(scale * means[0], rows)) {
        std::fill(out, out + rows, Value{0});
        thrower->add_counts<Family>(scale * means[0], law, noise, out);
      } else {
        const Offset drawn = model.symmetric ? column : rows;
        for (Offset row = 0; row < drawn; ++row) {
          out[row] =
              static_cast<Value>(Family::draw(weight[row] * scale * means[block[row]], law, noise));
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
  std::visit([&](auto own) { fill<decltype(own)>(model, key, executor, values); },
             model.distribution.family);
}

void draw_dense(const BlockModel& model, std::uint64_t key, Executor& executor, double* values) {
  std::visit([&](auto own) { fill<decltype(own)>(model, key, executor, values); },
             model.distribution.family);
}

void draw_in_place(const Distribution& distribution, double chance, const int* trials,
                   std::uint64_t key, Executor& executor, double* means, Offset count) {
  for_each_chunk(executor, count, kCellsPerTask, [&](std::size_t task, Offset first, Offset end) {
    executor.poll();
    Stream stream(key, task);
    Noise noise(stream);
    Distribution own = distribution;
    for (Offset cell = first; cell < end; ++cell) {
      if (trials != nullptr) own.law.trials = trials[cell];
      means[cell] = chance < 1.0 ? own.draw_screened(means[cell], chance, noise)
                                 : own.draw(means[cell], noise);
    }
  });
}

}  // namespace exchnet::simulate
