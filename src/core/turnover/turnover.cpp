#include "core/turnover/turnover.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <iterator>
#include <optional>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "core/base/random.h"
#include "core/null/relabel.h"

namespace exchnet::turnover {
namespace {

using Both = std::array<double, 2>;  // a value in each of the two webs

bool by_pair(const Record& a, const Record& b) {
  return std::tie(a.column_species, a.row_species) < std::tie(b.column_species, b.row_species);
}

// The pairs of species that a web has and did not observe.
class Gaps {
 public:
  explicit Gaps(const Web& web) : mask_(web.mask) {
    if (mask_.missing_count() == 0) return;
    for (Index row = 0; row < mask_.rows; ++row) node_[web.row_species[row]] = row;
    for (Index column = 0; column < mask_.columns; ++column) {
      node_[web.column_species[column]] = column;
    }
  }

  bool hide(const Record& record) const {
    const auto row = node_.find(record.row_species);
    const auto column = node_.find(record.column_species);
    return row != node_.end() && column != node_.end() &&
           !mask_.observed(row->second, column->second);
  }

 private:
  Mask mask_;
  std::unordered_map<Index, Index> node_;
};

// The records of two webs, with their links and species numbered from 0.
class Pool {
 public:
  // `records` are sorted by pair.
  explicit Pool(std::vector<Record> records) : records_(std::move(records)) {
    std::unordered_map<Index, Index> numbers;
    const auto number = [&](Index species) {
      return numbers.try_emplace(species, static_cast<Index>(numbers.size())).first->second;
    };
    for (std::size_t k = 0; k < records_.size(); ++k) {
      const Record& record = records_[k];
      if (k == 0 || by_pair(records_[k - 1], record)) {
        links_.push_back({number(record.row_species), number(record.column_species), {}});
      }
      link_of_.push_back(static_cast<Index>(links_.size()) - 1);
    }
    species_.resize(numbers.size());
  }

  // `deal` puts each unit in web 0 or 1. Nothing, if that leaves a web without links.
  std::optional<Terms> measure(const std::vector<int>& deal, bool binary) {
    for (Link& link : links_) link.weight = {};
    for (std::size_t k = 0; k < records_.size(); ++k) {
      links_[link_of_[k]].weight[deal[records_[k].unit]] += records_[k].value;
    }
    std::fill(species_.begin(), species_.end(), Both{});
    Both total{};
    for (const Link& link : links_) {
      for (int web = 0; web < 2; ++web) {
        species_[link.row][web] += link.weight[web];
        species_[link.column][web] += link.weight[web];
        total[web] += link.weight[web];
      }
    }
    if (total[0] == 0 || total[1] == 0) return std::nullopt;
    if (binary) return dissimilarities([](double weight, int /*web*/) { return weight > 0; });
    const Both scale{1 / total[0], 1 / total[1]};
    return dissimilarities([&](double weight, int web) { return weight * scale[web]; });
  }

 private:
  struct Link {
    Index row;
    Index column;
    Both weight;
  };

  // Bray and Curtis's, of what `size` makes of each weight.
  template <typename Size>
  Terms dissimilarities(const Size& size) const {
    const auto gap = [&](const Both& weight, double& sum) {
      const double first = size(weight[0], 0);
      const double second = size(weight[1], 1);
      sum += first + second;
      return std::abs(first - second);
    };
    const auto is_shared = [&](Index k) { return std::min(species_[k][0], species_[k][1]) > 0; };
    Terms terms{};
    double species_sum = 0;
    for (const Both& weight : species_) terms[kSpecies] += gap(weight, species_sum);
    terms[kSpecies] /= species_sum;
    double link_sum = 0;
    for (const Link& link : links_) {
      const Term part = is_shared(link.row) && is_shared(link.column) ? kRewiring : kSpeciesLinks;
      terms[part] += gap(link.weight, link_sum);
    }
    terms[kLinks] = terms[kRewiring] + terms[kSpeciesLinks];
    for (const Term term : {kLinks, kRewiring, kSpeciesLinks}) terms[term] /= link_sum;
    return terms;
  }

  std::vector<Record> records_;
  std::vector<Index> link_of_;  // each record's
  std::vector<Link> links_;
  std::vector<Both> species_;
};

// The second web's units follow the first's.
Pool pool_webs(const Web& first, const Gaps& first_gaps, const Web& second,
               const Gaps& second_gaps) {
  std::vector<Record> records;
  std::copy_if(first.records.begin(), first.records.end(), std::back_inserter(records),
               [&](const Record& record) { return !second_gaps.hide(record); });
  const auto middle = static_cast<std::ptrdiff_t>(records.size());
  for (Record record : second.records) {
    record.unit += static_cast<Index>(first.strata.size());
    if (!first_gaps.hide(record)) records.push_back(record);
  }
  std::inplace_merge(records.begin(), records.begin() + middle, records.end(), by_pair);
  return Pool(std::move(records));
}

// The real deal first.
std::vector<std::vector<int>> deal_units(const Web& first, const Web& second, int replicates,
                                         std::uint64_t key) {
  std::vector<int> real(first.strata.size(), 0);
  real.resize(real.size() + second.strata.size(), 1);
  if (!first.has_units || !second.has_units || replicates == 0) return {real};
  std::vector<int> strata = first.strata;
  strata.insert(strata.end(), second.strata.begin(), second.strata.end());
  return null::relabellings(real, strata, replicates, key);
}

Comparison compare(Pool pool, const std::vector<std::vector<int>>& deals, bool binary,
                   Executor& executor) {
  // Equal dissimilarities must tie, in whatever order their sums were taken.
  constexpr double kRounding = 1e-10;
  Comparison result;
  for (const std::vector<int>& deal : deals) {
    const std::optional<Terms> terms = pool.measure(deal, binary);
    if (!terms && result.deals == 0) return result;
    if (!terms) continue;
    if (result.deals++ == 0) result.estimate = *terms;
    for (int term = 0; term < kTermCount; ++term) {
      result.expected[term] += (*terms)[term];
      result.p_value[term] += (*terms)[term] >= result.estimate[term] - kRounding ? 1 : 0;
    }
    executor.poll();
  }
  for (int term = 0; term < kTermCount; ++term) {
    result.expected[term] /= result.deals;
    result.p_value[term] /= result.deals;
  }
  return result;
}

}  // namespace

std::vector<Comparison> compare_all(std::vector<Web> webs, const Options& options,
                                    Executor& executor) {
  std::vector<Gaps> gaps;
  std::vector<std::pair<std::size_t, std::size_t>> pairs;
  for (std::size_t first = 0; first < webs.size(); ++first) {
    std::stable_sort(webs[first].records.begin(), webs[first].records.end(), by_pair);
    gaps.emplace_back(webs[first]);
    for (std::size_t second = first + 1; second < webs.size(); ++second) {
      pairs.emplace_back(first, second);
    }
  }
  std::vector<Comparison> results(pairs.size());
  std::atomic<Offset> done{0};
  executor.for_each(pairs.size(), [&](std::size_t task, int /*worker*/) {
    const auto [first, second] = pairs[task];
    Stream stream(options.key, task);
    results[task] = compare(pool_webs(webs[first], gaps[first], webs[second], gaps[second]),
                            deal_units(webs[first], webs[second], options.replicates, stream()),
                            options.binary, executor);
    executor.progress("Comparing webs",
                      static_cast<double>(++done) / static_cast<double>(pairs.size()));
  });
  return results;
}

}  // namespace exchnet::turnover
