#include "core/network/pairs.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <memory>
#include <numeric>

#include "core/base/memory.h"

namespace exchnet {
namespace {

constexpr double kUnobserved = std::numeric_limits<double>::quiet_NaN();

struct Entry {
  std::uint64_t key;  // the column, then the row, then a bit that marks a pair turned round
  double weight;

  std::uint64_t dyad() const { return key >> 1U; }
  bool turned() const { return (key & 1U) != 0; }
};

double weight_of(const Pairs& pairs, Offset k) {
  if (pairs.weight != nullptr) return pairs.weight[k];
  if (pairs.whole_weight == nullptr) return 1.0;
  const int weight = pairs.whole_weight[k];
  return weight == std::numeric_limits<int>::min() ? kUnobserved : weight;
}

// Scattering pairs straight to their columns misses the cache on each one. So they go first to a
// few hundred bands of columns, and each band is then sorted within the cache.
class Bands {
 public:
  Bands(const Pairs& pairs, const Mask& shape, bool both_ways, Executor& executor) {
    constexpr Index kMostBands = 1024;
    const Offset wanted = std::clamp<Offset>(pairs.count / 4096, 1, kMostBands);
    while (((shape.columns - 1) >> band_bits_) >= wanted) ++band_bits_;
    while ((shape.rows - 1) >> row_bits_ > 0) ++row_bits_;
    const std::size_t bands = ((shape.columns - 1) >> band_bits_) + 1;
    constexpr Offset kChunk = 1 << 19;
    std::vector<std::vector<Offset>> next(chunk_count(pairs.count, kChunk),
                                          std::vector<Offset>(bands));
    const auto for_each_entry = [&](const auto& visit) {
      for_each_chunk(executor, pairs.count, kChunk, [&](std::size_t task, Offset k, Offset end) {
        // Local copies, which the writes below cannot be taken to change.
        Offset* const places = next[task].data();
        const int band_bits = band_bits_;
        const int row_bits = row_bits_;
        const Mask size = shape;
        const auto key = [=](std::uint64_t row, std::uint64_t column) {
          return ((column << row_bits) + row) << 1U;
        };
        for (; k < end; ++k) {
          if (pairs.row[k] < 1 || pairs.column[k] < 1) continue;
          const Index from = pairs.row[k] - 1;
          const Index to = pairs.column[k] - 1;
          if (from >= size.rows || to >= size.columns) {
            throw InputError("A pair names a node that the network does not have.");
          }
          if (!size.is_dyad(from, to)) continue;
          visit(places[to >> band_bits], key(from, to), k);
          if (both_ways) visit(places[from >> band_bits], key(to, from) | 1U, k);
        }
      });
    };
    for_each_entry([](Offset& count, std::uint64_t /*key*/, Offset /*pair*/) { ++count; });
    Offset placed = 0;
    for (std::size_t band = 0; band < bands; ++band) {
      for (std::vector<Offset>& chunk : next) placed += std::exchange(chunk[band], placed);
      start_.push_back(placed);
    }
    entries_.reset(new Entry[placed]);
    prepare_pages(entries_.get(), placed);
    for_each_entry([&](Offset& place, std::uint64_t key, Offset pair) {
      entries_[place++] = {key, weight_of(pairs, pair)};
    });
  }

  std::size_t count() const { return start_.size() - 1; }
  Entry* begin(std::size_t band) { return entries_.get() + start_[band]; }
  Offset size(std::size_t band) const { return start_[band + 1] - start_[band]; }

  Cell cell(const Entry& entry) const {
    return {static_cast<Index>(entry.dyad() & ((std::uint64_t{1} << row_bits_) - 1)),
            static_cast<Index>(entry.dyad() >> row_bits_)};
  }

  // A stable radix sort by dyad. The result is in the band or in `scratch`.
  const Entry* sorted(std::size_t band, std::vector<Entry>& scratch) {
    constexpr int kDigitBits = 12;
    constexpr std::uint64_t kDigitMask = (1U << kDigitBits) - 1;
    check_entry_count(size(band));
    scratch.resize(std::max<std::size_t>(scratch.size(), size(band)));
    Entry* from = begin(band);
    Entry* to = scratch.data();
    for (int low_bit = 0; low_bit < row_bits_ + band_bits_; low_bit += kDigitBits) {
      const auto digit = [&](const Entry& entry) { return (entry.dyad() >> low_bit) & kDigitMask; };
      const Entry* const end = from + size(band);
      std::array<Index, kDigitMask + 2> next{};
      for (const Entry* entry = from; entry != end; ++entry) ++next[digit(*entry) + 1];
      std::partial_sum(next.begin(), next.end(), next.begin());
      for (const Entry* entry = from; entry != end; ++entry) to[next[digit(*entry)]++] = *entry;
      std::swap(from, to);
    }
    return from;
  }

 private:
  int band_bits_ = 0;
  int row_bits_ = 0;
  std::vector<Offset> start_{0};
  std::unique_ptr<Entry[]> entries_;  // not a vector, which would write zeros first
};

// The rows of the list that give one direction of one dyad.
struct Direction {
  double sum = 0;
  bool observed = false;
  bool unobserved = false;

  void add(double weight) {
    if (std::isnan(weight)) {
      unobserved = true;
    } else {
      observed = true;
      sum += weight;
    }
  }
  bool listed() const { return observed || unobserved; }
  double value(double unlisted) const {
    return observed ? sum : (unobserved ? kUnobserved : unlisted);
  }
};

double fold_values(double there, double back, Fold fold) {
  if (fold == Fold::either && std::isnan(there)) return back;
  if (fold == Fold::either && std::isnan(back)) return there;
  if (fold == Fold::sum || std::isnan(there) || std::isnan(back)) return there + back;
  const auto by_size = [](double a, double b) {
    return std::make_pair(std::abs(a), a) < std::make_pair(std::abs(b), b);
  };
  return fold == Fold::either ? std::max(there, back, by_size) : std::min(there, back, by_size);
}

struct BandSummary {
  Offset dyads = 0;
  Offset links = 0;
  Offset masked = 0;  // dyads that differ from the unlisted ones in being observed
  Offset partly_observed = 0;
  bool listed_both_ways = false;
  std::optional<Entry> disagreement;
};

bool is_link(double value) { return value != 0.0 && !std::isnan(value); }

// Writes one entry for each dyad to `kept`, which may be `next` itself.
BandSummary combine(const Entry* next, Offset size, Entry* kept, double unlisted, Fold fold) {
  BandSummary summary;
  for (const Entry* const end = next + size; next != end;) {
    Entry dyad = *next;
    Direction there;
    Direction back;
    for (; next != end && next->dyad() == dyad.dyad(); ++next) {
      if (next->turned()) {
        back.add(next->weight);
      } else {
        there.add(next->weight);
      }
    }
    dyad.weight = there.value(unlisted);
    if (fold == Fold::mirror) {
      const double other = back.value(unlisted);
      summary.listed_both_ways = summary.listed_both_ways || (there.listed() && back.listed());
      const bool agree = dyad.weight == other || (std::isnan(dyad.weight) && std::isnan(other));
      if (!agree && !summary.disagreement) summary.disagreement = dyad;
      if (!there.listed()) dyad.weight = other;
    } else if (fold != Fold::none) {
      dyad.weight = fold_values(dyad.weight, back.value(unlisted), fold);
    }
    summary.partly_observed += there.observed && there.unobserved ? 1 : 0;
    summary.links += is_link(dyad.weight) ? 1 : 0;
    summary.masked += std::isnan(dyad.weight) != std::isnan(unlisted) ? 1 : 0;
    kept[summary.dyads++] = dyad;
  }
  return summary;
}

}  // namespace

Assembly assemble(const Pairs& pairs, const Mask& shape, bool unlisted_observed, Fold fold,
                  const LinkAllocator& allocate, Executor& executor) {
  Bands bands(pairs, shape, fold != Fold::none, executor);
  std::vector<BandSummary> summaries(bands.count());
  std::vector<std::vector<Entry>> scratch(executor.threads());
  executor.for_each(bands.count(), [&](std::size_t band, int worker) {
    summaries[band] = combine(bands.sorted(band, scratch[worker]), bands.size(band),
                              bands.begin(band), unlisted_observed ? 0.0 : kUnobserved, fold);
  });

  Assembly result;
  BandSummary all;
  for (BandSummary& summary : summaries) {
    // From here on, a band's `links` and `masked` say where its own begin.
    all.links += std::exchange(summary.links, all.links);
    all.masked += std::exchange(summary.masked, all.masked);
    result.partly_observed += summary.partly_observed;
    all.listed_both_ways = all.listed_both_ways || summary.listed_both_ways;
    if (!all.disagreement) all.disagreement = summary.disagreement;
  }
  if (all.listed_both_ways && all.disagreement) result.asymmetry = bands.cell(*all.disagreement);
  check_entry_count(std::max(all.links, all.masked));

  const std::pair<Index*, double*> links = allocate(static_cast<Index>(all.links));
  prepare_pages(links.first, all.links);
  prepare_pages(links.second, all.links);
  OwnedMask mask{unlisted_observed ? MaskForm::missing : MaskForm::observed,
                 SparseMatrix(shape.rows, shape.columns),
                 {}};
  mask.listed.index.resize(all.masked);
  mask.listed.start.assign(static_cast<std::size_t>(shape.columns) + 1, 0);
  result.start = mask.listed.start;
  executor.for_each(bands.count(), [&](std::size_t band, int /*worker*/) {
    BandSummary place = summaries[band];
    const Entry* const end = bands.begin(band) + place.dyads;
    for (const Entry* dyad = bands.begin(band); dyad != end; ++dyad) {
      const Cell cell = bands.cell(*dyad);
      if (std::isnan(dyad->weight) == unlisted_observed) {
        ++mask.listed.start[cell.column + 1];
        mask.listed.index[place.masked++] = cell.row;
      }
      if (is_link(dyad->weight)) {
        ++result.start[cell.column + 1];
        links.first[place.links] = cell.row;
        links.second[place.links++] = dyad->weight;
      }
    }
  });
  for (std::vector<Index>* start : {&result.start, &mask.listed.start}) {
    std::partial_sum(start->begin(), start->end(), start->begin());
  }
  result.mask = smallest_form(mask.view(shape));
  return result;
}

}  // namespace exchnet
