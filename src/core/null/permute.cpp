#include "core/null/permute.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/base/random.h"
#include "core/base/replicates.h"

namespace exchnet::null {
namespace {

// Moves a uniform sample of `count` items, in random order, to the front.
template <typename Item>
void sample_to_front(Item* items, Index size, Index count, Stream& stream) {
  for (Index place = 0; place < count; ++place) {
    std::swap(items[place], items[place + stream.below(size - place)]);
  }
}

// The rows among which each column's values may move. Columns of a complete network share a list.
class Places {
 public:
  explicit Places(const Network& network) : shared_(network.mask.form == MaskForm::complete) {
    if (shared_) {
      list_.index.resize(network.rows);
      std::iota(list_.index.begin(), list_.index.end(), 0);
    } else {
      list_ = observed_dyads(network);
    }
  }

  bool shared() const { return shared_; }
  Index* rows(Index column) { return list_.index.data() + (shared_ ? 0 : list_.start[column]); }
  Index count(Index column) const {
    return shared_ ? list_.size() : list_.start[column + 1] - list_.start[column];
  }
  Index size() const { return list_.size(); }

 private:
  bool shared_;
  SparseMatrix list_;
};

// Minus the mean of each row's total under permutation.
std::vector<double> row_offsets(const SparseMatrix& values, Places& places) {
  std::vector<double> offsets(values.rows, 0.0);
  double everywhere = 0.0;
  for (Index column = 0; column < values.columns; ++column) {
    const Index count = places.count(column);
    const double total = std::accumulate(values.value.begin() + values.start[column],
                                         values.value.begin() + values.start[column + 1], 0.0);
    if (places.shared()) {
      everywhere += total / count;
    } else {
      for (Index k = 0; k < count; ++k) offsets[places.rows(column)[k]] -= total / count;
    }
  }
  for (double& offset : offsets) offset -= everywhere;
  return offsets;
}

double sum_of_squares(const std::vector<double>& values) {
  return std::inner_product(values.begin(), values.end(), values.begin(), 0.0);
}

}  // namespace

std::vector<double> row_dispersions(const Network& network, int replicates, std::uint64_t key,
                                    Executor& executor) {
  const SparseMatrix values = links(network);
  Places places(network);
  const std::vector<double> offsets = row_offsets(values, places);

  std::vector<double> seen = offsets;
  for (Index k = 0; k < values.size(); ++k) seen[values.index[k]] += values.value[k];

  const Offset cost = Offset{values.size()} + network.rows + network.columns;
  // Each task copies the places, so it must shuffle enough to pay for that.
  const Offset task_cost = std::max(kTaskCost, Offset{places.size()});
  const auto start = [&](Stream& stream) {
    return [&, own = places, totals = offsets]() mutable {
      totals = offsets;
      for (Index column = 0; column < values.columns; ++column) {
        const Index first = values.start[column];
        const Index count = values.start[column + 1] - first;
        Index* rows = own.rows(column);
        sample_to_front(rows, own.count(column), count, stream);
        for (Index k = 0; k < count; ++k) totals[rows[k]] += values.value[first + k];
      }
      return sum_of_squares(totals);
    };
  };
  return replicate(sum_of_squares(seen), replicates, task_cost / cost, key, executor, start);
}

}  // namespace exchnet::null
