#include "core/null/groups.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace exchnet::null {

// The relabellings that reach each term's observed statistic: by that term, and by any.
struct GroupTester::Tally {
  std::vector<Offset> own;
  std::vector<Offset> any;
  Offset made = 0;
  std::size_t tasks = 0;
  bool is_exhaustive = false;

  Tally(Index terms, bool exhaustive) : own(terms, 0), any(terms, 0), is_exhaustive(exhaustive) {}

  // Random relabellings are joined by the observed one, which a full cycle holds already.
  double share(Offset count) const {
    const double observed = is_exhaustive ? 0 : 1;
    return (static_cast<double>(count) + observed) / (static_cast<double>(made) + observed);
  }
};

// One task's values.
class GroupTester::Scratch {
 public:
  Scratch(const GroupTester& tester, const std::vector<double>& shift)
      : tester_(tester),
        shift_(shift),
        values_(tester.replicates_.size() * tester.terms_),
        sums_(static_cast<std::size_t>(tester.groups_) * tester.terms_),
        observed_(tester.terms_),
        statistics_(tester.terms_) {
    take_copies([](Index /*copies*/) { return 0; });
  }

  const std::vector<double>& observed() const { return observed_; }

  template <typename Pick>
  void take_copies(const Pick& pick) {
    const Index terms = tester_.terms_;
    double* value = values_.data();
    for (const Replicate& replicate : tester_.replicates_) {
      const double* copy = replicate.copies.data() +
                           pick(static_cast<Index>(replicate.copies.size()) / terms) * terms;
      for (Index term = 0; term < terms; ++term) {
        *value++ = copy[term] - shift_[term] * replicate.contrast[term];
      }
    }
    welch(tester_.real_.labels(), observed_);
  }

  void count(const std::vector<int>& labels, Tally& tally) {
    welch(labels, statistics_);
    const double largest = *std::max_element(statistics_.begin(), statistics_.end());
    for (Index term = 0; term < tester_.terms_; ++term) {
      // Ties must survive rounding.
      const double bar = observed_[term] * (1 - 1e-7) - 1e-12;
      tally.own[term] += static_cast<Offset>(statistics_[term] >= bar);
      tally.any[term] += static_cast<Offset>(largest >= bar);
    }
  }

 private:
  struct GroupSums {
    double count = 0;
    double sum = 0;
    double squares = 0;

    double within() const { return count > 0 ? std::max(squares - sum * sum / count, 0.0) : 0; }
  };

  // The weighted sum of squares between the groups.
  void welch(const std::vector<int>& labels, std::vector<double>& statistics) {
    const Index terms = tester_.terms_;
    std::fill(sums_.begin(), sums_.end(), GroupSums());
    const double* value = values_.data();
    for (const int label : labels) {
      GroupSums* sums = &sums_[Offset{label - 1} * terms];
      for (Index term = 0; term < terms; ++term, ++value) {
        if (std::isnan(*value)) continue;
        ++sums[term].count;
        sums[term].sum += *value;
        sums[term].squares += *value * *value;
      }
    }
    for (Index term = 0; term < terms; ++term) statistics[term] = between_groups(term);
  }

  double between_groups(Index term) const {
    const auto for_each_group = [&](const auto& visit) {
      for (std::size_t k = term; k < sums_.size(); k += tester_.terms_) {
        if (sums_[k].count > 0) visit(sums_[k]);
      }
    };
    double within = 0;
    double df = 0;
    double squares = 0;
    for_each_group([&](const GroupSums& group) {
      within += group.within();
      df += group.count - 1;
      squares += group.squares;
    });
    if (squares == 0) return 0;
    // The pooled variance counts as one more replicate in each group, so that none has variance 0.
    const double pooled = within / std::max(df, 1.0) + 1e-8 * squares;
    double weights = 0;
    double centre = 0;
    double between = 0;
    for_each_group([&](const GroupSums& group) {
      const double weight = group.count * group.count / (group.within() + pooled);
      const double deviation = group.sum / group.count - centre;
      between += weights * weight / (weights + weight) * deviation * deviation;
      weights += weight;
      centre += deviation * weight / weights;
    });
    return between;
  }

  const GroupTester& tester_;
  const std::vector<double>& shift_;
  std::vector<double> values_;
  std::vector<GroupSums> sums_;
  std::vector<double> observed_;
  std::vector<double> statistics_;
};

GroupTester::GroupTester(std::vector<Replicate> replicates, Relabeller groups, Index terms,
                         std::uint64_t key, Executor& executor)
    : replicates_(std::move(replicates)),
      terms_(terms),
      real_(std::move(groups)),
      groups_(*std::max_element(real_.labels().begin(), real_.labels().end())),
      key_(key),
      executor_(executor) {
  for (const Replicate& replicate : replicates_) {
    has_copies_ = has_copies_ || static_cast<Index>(replicate.copies.size()) > terms;
  }
}

void GroupTester::run(Offset count, const std::vector<double>& shift, Tally& tally) const {
  constexpr Offset kPerTask = 500;
  constexpr Offset kPerPoll = 4096;
  const Offset wanted = count - tally.made;
  const Offset chunk = tally.is_exhaustive ? static_cast<Offset>(real_.distinct()) : kPerTask;
  // Without copies, a second cycle through all relabellings would repeat the first.
  const Offset total = !tally.is_exhaustive ? wanted
                       : has_copies_ ? static_cast<Offset>(chunk_count(wanted, chunk)) * chunk
                                     : chunk - tally.made;
  std::vector<Tally> parts(executor_.threads(), Tally(terms_, tally.is_exhaustive));
  const std::size_t tasks = chunk_count(total, chunk);
  executor_.for_each(tasks, [&](std::size_t task, int worker) {
    Stream stream(key_, tally.tasks + task);
    Scratch scratch(*this, shift);
    Relabeller groups = real_;
    const Offset size = std::min(chunk, total - static_cast<Offset>(task) * chunk);
    for (Offset made = 1; made <= size; ++made) {
      if (made % kPerPoll == 0) executor_.poll();
      if (has_copies_) {
        scratch.take_copies(
            [&](Index copies) { return copies == 1 ? 0 : 1 + stream.below(copies - 1); });
      }
      tally.is_exhaustive ? groups.advance() : groups.shuffle(stream);
      scratch.count(groups.labels(), parts[worker]);
    }
  });
  tally.tasks += tasks;
  tally.made += total;
  for (const Tally& part : parts) {
    for (Index term = 0; term < terms_; ++term) {
      tally.own[term] += part.own[term];
      tally.any[term] += part.any[term];
    }
  }
}

GroupTest GroupTester::test(Offset least, Offset most) const {
  // So many relabellings beyond the observed one fix a p-value to about 2%.
  constexpr Offset kPrecise = 2000;
  const std::vector<double> no_shift(terms_, 0.0);
  Tally tally(terms_, real_.distinct() <= static_cast<double>(least + 1));
  for (Offset count = least;; count = std::min(2 * count, most)) {
    if (count > tally.made) run(count, no_shift, tally);
    if (count >= most || *std::min_element(tally.own.begin(), tally.own.end()) >= kPrecise) break;
  }
  GroupTest result{Scratch(*this, no_shift).observed(),
                   {},
                   {},
                   tally.is_exhaustive ? static_cast<Offset>(real_.distinct()) : tally.made + 1};
  for (Index term = 0; term < terms_; ++term) {
    result.p.push_back(tally.share(tally.own[term]));
    result.adjusted.push_back(tally.share(tally.any[term]));
  }
  return result;
}

std::vector<double> GroupTester::limits(const std::vector<double>& effect,
                                        const std::vector<double>& step, double alpha,
                                        Offset relabellings) const {
  constexpr int kHalvings = 13;
  // The search is over (0, 1), which is stretched over every distance from the effect.
  std::vector<double> position(terms_, 0.5);
  std::vector<double> shift(terms_);
  const auto stretch = [&] {
    for (Index term = 0; term < terms_; ++term) {
      shift[term] = effect[term] + step[term] * position[term] / (1 - position[term]);
    }
  };
  for (int halving = 0; halving < kHalvings; ++halving) {
    stretch();
    Tally tally(terms_, real_.distinct() <= static_cast<double>(relabellings + 1));
    run(relabellings, shift, tally);
    for (Index term = 0; term < terms_; ++term) {
      const bool is_accepted = tally.share(tally.own[term]) > alpha + 1e-12;
      position[term] += std::ldexp(is_accepted ? 1 : -1, -2 - halving);
    }
  }
  for (double& own : position) own = own > 0.999 ? 1 : own;
  stretch();
  return shift;
}

}  // namespace exchnet::null
