#include "core/null/switching.h"

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <utility>

#include "core/null/pair_set.h"

namespace exchnet::null {

class Switching::Chain {
 public:
  explicit Chain(const Switching& start)
      : mask_(start.mask_),
        one_way_(start.one_way_),
        mutual_(start.mutual_),
        tied_(mask_.rows, static_cast<Offset>(one_way_.size() + mutual_.size())) {
    for (const auto& [row, column] : one_way_) tied_.insert(row, column);
    for (const auto& [row, column] : mutual_) tied_.insert(row, column);
  }

  // Makes the tries of both kinds, in turns since each kind blocks the other. Gives the successes.
  std::array<Offset, 2> run(Offset one_way_tries, Offset mutual_tries, Stream& stream,
                            Executor& executor) {
    constexpr Offset kLeastTurns = 16;
    constexpr Offset kTriesPerPoll = 50'000;
    const Offset turns = kLeastTurns + (one_way_tries + mutual_tries) / kTriesPerPoll;
    std::array<Offset, 2> moved{};
    for (Offset turn = 0; turn < turns; ++turn) {
      executor.poll();
      // A count that is left to chance keeps a chain of two states from always ending in the same.
      const auto share = [&](Offset tries) {
        return tries == 0 ? 0 : tries / turns + stream.below(2);
      };
      for (Offset left = share(one_way_tries); left > 0; --left) {
        moved[0] += static_cast<Offset>(try_one_way(stream));
      }
      for (Offset left = share(mutual_tries); left > 0; --left) {
        moved[1] += static_cast<Offset>(try_mutual(stream));
      }
    }
    return moved;
  }

  SparseMatrix links(const std::vector<double>& values) const {
    SparseMatrix by_row(mask_.columns, mask_.rows);
    by_row.start.assign(mask_.rows + 1, 0);
    const auto for_each_link = [&](const auto& visit) {
      for (const auto& [row, column] : one_way_) visit(row, column);
      for (const auto& [row, column] : mutual_) {
        visit(row, column);
        visit(column, row);
      }
    };
    for_each_link([&](Index row, Index /*column*/) { ++by_row.start[row + 1]; });
    std::partial_sum(by_row.start.begin(), by_row.start.end(), by_row.start.begin());
    by_row.index.resize(by_row.start.back());
    by_row.value.resize(by_row.start.back());
    std::vector<Index> next = by_row.start;
    auto value = values.begin();
    for_each_link([&](Index row, Index column) {
      by_row.index[next[row]] = column;
      by_row.value[next[row]++] = *value++;
    });
    // Transposing puts each column in order.
    return transpose(by_row);
  }

 private:
  static Tie& pick(std::vector<Tie>& ties, Stream& stream) {
    return ties[stream.below(static_cast<Offset>(ties.size()))];
  }

  bool exchange_rows(Tie& a, Tie& b, bool is_mutual) {
    const auto is_free = [&](Index row, Index column) {
      return mask_.observed(row, column) && (!is_mutual || mask_.observed(column, row)) &&
             !tied_.contains(row, column);
    };
    if (!is_free(b[0], a[1]) || !is_free(a[0], b[1])) return false;
    tied_.erase(a[0], a[1]);
    tied_.erase(b[0], b[1]);
    std::swap(a[0], b[0]);
    tied_.insert(a[0], a[1]);
    tied_.insert(b[0], b[1]);
    return true;
  }

  // No exchange turns a cycle of three round, so that is a move of its own.
  bool reverse_cycle(Tie& a, Tie& b) {
    const auto [first, second] = a;
    const Index third = b[1];
    if (!tied_.contains(third, first)) return false;
    auto c = std::lower_bound(one_way_.begin(), one_way_.end(), first,
                              [](const Tie& tie, Index column) { return tie[1] < column; });
    while (c != one_way_.end() && (*c)[1] == first && (*c)[0] != third) ++c;
    if (c == one_way_.end() || (*c)[1] != first || !mask_.observed(second, first) ||
        !mask_.observed(third, second) || !mask_.observed(first, third)) {
      return false;
    }
    a[0] = third;
    b[0] = first;
    (*c)[0] = second;
    return true;
  }

  bool try_one_way(Stream& stream) {
    Tie& a = pick(one_way_, stream);
    Tie& b = pick(one_way_, stream);
    return a[1] == b[0] ? reverse_cycle(a, b) : exchange_rows(a, b, false);
  }

  bool try_mutual(Stream& stream) {
    Tie& a = pick(mutual_, stream);
    Tie& b = pick(mutual_, stream);
    if (stream.below(2) == 0) std::swap(a[0], a[1]);
    return exchange_rows(a, b, true);
  }

  const Mask& mask_;
  std::vector<Tie> one_way_;
  std::vector<Tie> mutual_;
  PairSet tied_;
};

Switching::Switching(const SparseView& links, const Mask& mask, Executor& executor) : mask_(mask) {
  mask_.rows = mask_.columns = links.columns;
  mask_.one_mode = true;
  const auto value = [&](Index k) { return links.value == nullptr ? 1.0 : links.value[k]; };
  std::vector<double> mutual_values;
  for (Index column = 0; column < links.columns; ++column) {
    for (Index k = links.start[column]; k < links.start[column + 1]; ++k) {
      const Index row = links.index[k];
      const Index back = links.find(column, row);
      if (back < 0) {
        one_way_.push_back({row, column});
        values_.push_back(value(k));
      } else if (row < column) {
        mutual_.push_back({row, column});
        mutual_values.insert(mutual_values.end(), {value(k), value(back)});
      }
    }
  }
  values_.insert(values_.end(), mutual_values.begin(), mutual_values.end());
  // In a dense or nested network most tries fail. A trial sets their number beforehand, since a
  // chain that stopped at a count of successes would favour the networks where they come easily.
  constexpr Offset kTrial = 2000;
  constexpr double kMovesPerTie = 5;
  constexpr double kLeastSuccess = 0.02;
  Stream stream(0, 0);
  const auto [one_way_moved, mutual_moved] = Chain(*this).run(
      one_way_.empty() ? 0 : kTrial, mutual_.empty() ? 0 : kTrial, stream, executor);
  const auto tries = [&](const std::vector<Tie>& ties, Offset moved) {
    const double success = std::max(static_cast<double>(moved) / kTrial, kLeastSuccess);
    return static_cast<Offset>(kMovesPerTie * static_cast<double>(ties.size()) / success);
  };
  one_way_tries_ = tries(one_way_, one_way_moved);
  mutual_tries_ = tries(mutual_, mutual_moved);
}

SparseMatrix Switching::draw(Stream& stream, Executor& executor) const {
  Chain chain(*this);
  chain.run(one_way_tries_, mutual_tries_, stream, executor);
  return chain.links(values_);
}

}  // namespace exchnet::null
