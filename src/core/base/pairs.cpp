#include "core/base/pairs.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <memory>
#include <numeric>
#include <utility>

namespace exchnet {
namespace {

constexpr double kUnobserved = std::numeric_limits<double>::quiet_NaN();

struct Entry {
  Index row;
  Index column;
  double weight;
};

// Scattering pairs straight to their columns misses the cache on each one. So they go first to a
// few hundred bands of columns, and each band is then sorted within the cache.
class Bands {
 public:
  Bands(const Pairs& pairs, const Mask& shape, Executor& executor) {
    constexpr Index kMostBands = 512;
    while (((shape.columns - 1) >> shift_) >= kMostBands) ++shift_;
    const std::size_t bands = ((shape.columns - 1) >> shift_) + 1;
    constexpr Offset kChunk = 1 << 18;
    std::vector<std::vector<Offset>> next(chunk_count(pairs.count, kChunk),
                                          std::vector<Offset>(bands));
    const auto for_each_dyad = [&](const auto& visit) {
      for_each_chunk(executor, pairs.count, kChunk, [&](std::size_t task, Offset k, Offset end) {
        for (; k < end; ++k) {
          if (pairs.row[k] < 1 || pairs.column[k] < 1) continue;
          const Entry entry{pairs.row[k] - 1, pairs.column[k] - 1,
                            pairs.weight != nullptr ? pairs.weight[k] : 1.0};
          if (entry.row >= shape.rows || entry.column >= shape.columns) {
            throw InputError("A pair names a node that the network does not have.");
          }
          if (shape.is_dyad(entry.row, entry.column)) {
            visit(next[task][entry.column >> shift_], entry);
          }
        }
      });
    };
    for_each_dyad([](Offset& count, const Entry& /*entry*/) { ++count; });
    Offset placed = 0;
    for (std::size_t band = 0; band < bands; ++band) {
      for (std::vector<Offset>& chunk : next) placed += std::exchange(chunk[band], placed);
      start_.push_back(placed);
    }
    entries_.reset(new Entry[placed]);
    for_each_dyad([&](Offset& place, const Entry& entry) { entries_[place++] = entry; });
  }

  std::size_t count() const { return start_.size() - 1; }
  Entry* begin(std::size_t band) { return entries_.get() + start_[band]; }
  Entry* end(std::size_t band) { return entries_.get() + start_[band + 1]; }

  // A stable radix sort by column, then row.
  void sort(std::size_t band, Index rows, std::vector<Entry>& scratch) {
    constexpr int kDigitBits = 9;
    constexpr Offset kDigitMask = (1 << kDigitBits) - 1;
    const Offset size = end(band) - begin(band);
    if (size < 2) return;
    scratch.resize(size);
    Entry* from = begin(band);
    Entry* to = scratch.data();
    const Offset first_column = static_cast<Offset>(band) << shift_;
    for (int low_bit = 0; ((Offset{rows} << shift_) - 1) >> low_bit > 0; low_bit += kDigitBits) {
      const auto digit = [&](const Entry& entry) {
        return (((entry.column - first_column) * rows + entry.row) >> low_bit) & kDigitMask;
      };
      std::array<Offset, kDigitMask + 2> next{};
      for (Offset k = 0; k < size; ++k) ++next[digit(from[k]) + 1];
      std::partial_sum(next.begin(), next.end(), next.begin());
      for (Offset k = 0; k < size; ++k) to[next[digit(from[k])]++] = from[k];
      std::swap(from, to);
    }
    if (from != begin(band)) std::copy(from, from + size, begin(band));
  }

 private:
  int shift_ = 0;
  std::vector<Offset> start_{0};
  std::unique_ptr<Entry[]> entries_;  // not a vector, which would write zeros first
};

// Adds up the runs of one pair in place, and returns the new end.
Entry* add_repeats(Entry* next, const Entry* end, Offset& partly_observed) {
  Entry* kept = next;
  while (next != end) {
    Entry sum{next->row, next->column, 0.0};
    bool observed = false;
    bool unobserved = false;
    for (; next != end && next->row == sum.row && next->column == sum.column; ++next) {
      (std::isnan(next->weight) ? unobserved : observed) = true;
      if (!std::isnan(next->weight)) sum.weight += next->weight;
    }
    if (!observed) sum.weight = kUnobserved;
    partly_observed += observed && unobserved ? 1 : 0;
    *kept++ = sum;
  }
  return kept;
}

// Every listed dyad once, zeros and unobserved ones included.
SparseMatrix compress(const Pairs& pairs, const Mask& shape, Offset& partly_observed,
                      Executor& executor) {
  Bands bands(pairs, shape, executor);
  std::vector<Offset> start(bands.count() + 1);
  std::vector<Offset> partly(bands.count());
  std::vector<std::vector<Entry>> scratch(executor.threads());
  executor.for_each(bands.count(), [&](std::size_t band, int worker) {
    bands.sort(band, shape.rows, scratch[worker]);
    start[band + 1] =
        add_repeats(bands.begin(band), bands.end(band), partly[band]) - bands.begin(band);
  });
  partly_observed = std::accumulate(partly.begin(), partly.end(), Offset{0});
  std::partial_sum(start.begin(), start.end(), start.begin());
  check_entry_count(start.back());

  SparseMatrix listed(shape.rows, shape.columns);
  listed.start.assign(static_cast<std::size_t>(shape.columns) + 1, 0);
  listed.index.resize(start.back());
  listed.value.resize(start.back());
  executor.for_each(bands.count(), [&](std::size_t band, int /*worker*/) {
    const Entry* entry = bands.begin(band);
    for (Offset k = start[band]; k < start[band + 1]; ++k, ++entry) {
      ++listed.start[entry->column + 1];
      listed.index[k] = entry->row;
      listed.value[k] = entry->weight;
    }
  });
  std::partial_sum(listed.start.begin(), listed.start.end(), listed.start.begin());
  return listed;
}

double fold_values(double there, double back, Fold fold) {
  if (fold == Fold::either && std::isnan(there)) return back;
  if (fold == Fold::either && std::isnan(back)) return there;
  if (fold == Fold::sum || std::isnan(there) || std::isnan(back)) return there + back;
  const auto by_size = [](double a, double b) {
    return std::make_pair(std::abs(a), a) < std::make_pair(std::abs(b), b);
  };
  return fold == Fold::either ? std::max(there, back, by_size) : std::min(there, back, by_size);
}

SparseMatrix fold_directions(const SparseMatrix& there, double unlisted, Fold fold,
                             std::optional<Cell>& asymmetry) {
  const SparseMatrix back = transpose(there);
  SparseMatrix folded(there.rows, there.columns);
  std::optional<Cell> disagreement;
  bool listed_twice = false;
  for (Index column = 0; column < there.columns; ++column) {
    const auto row_at = [&](const SparseMatrix& matrix, Index k) {
      return k < matrix.start[column + 1] ? matrix.index[k] : matrix.rows;
    };
    Index a = there.start[column];
    Index b = back.start[column];
    for (Index row = 0; (row = std::min(row_at(there, a), row_at(back, b))) < there.rows;) {
      const bool has_there = row_at(there, a) == row;
      const bool has_back = row_at(back, b) == row;
      const double x = has_there ? there.value[a++] : unlisted;
      const double y = has_back ? back.value[b++] : unlisted;
      listed_twice = listed_twice || (has_there && has_back);
      const bool agree = x == y || (std::isnan(x) && std::isnan(y));
      if (!agree && !disagreement) disagreement = Cell{row, column};
      folded.add(row, fold == Fold::mirror ? (has_there ? x : y) : fold_values(x, y, fold));
    }
    folded.close_column();
  }
  if (fold == Fold::mirror && listed_twice) asymmetry = disagreement;
  return folded;
}

// Leaves the links in `listed`, and returns the dyads that differ from the unlisted ones in being
// observed.
OwnedMask take_mask(SparseMatrix& listed, bool unlisted_observed) {
  OwnedMask mask{unlisted_observed ? MaskForm::missing : MaskForm::observed,
                 SparseMatrix(listed.rows, listed.columns),
                 {}};
  Index kept = 0;
  for (Index column = 0, k = 0; column < listed.columns; ++column) {
    for (; k < listed.start[column + 1]; ++k) {
      const double value = listed.value[k];
      if (std::isnan(value) == unlisted_observed) mask.listed.add(listed.index[k]);
      if (std::isnan(value) || value == 0.0) continue;
      listed.index[kept] = listed.index[k];
      listed.value[kept++] = value;
    }
    listed.start[column + 1] = kept;
    mask.listed.close_column();
  }
  listed.index.resize(kept);
  listed.value.resize(kept);
  return mask;
}

}  // namespace

Assembly assemble(const Pairs& pairs, const Mask& shape, bool unlisted_observed, Fold fold,
                  Executor& executor) {
  Assembly result;
  result.values = compress(pairs, shape, result.partly_observed, executor);
  if (fold != Fold::none) {
    executor.poll();
    result.values = fold_directions(result.values, unlisted_observed ? 0.0 : kUnobserved, fold,
                                    result.asymmetry);
  }
  result.mask = smallest_form(take_mask(result.values, unlisted_observed).view(shape));
  return result;
}

}  // namespace exchnet
