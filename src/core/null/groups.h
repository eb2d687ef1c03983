// The permutation test between groups of replicates, term by term and jointly.
#pragma once

#include <cstdint>
#include <vector>

#include "core/base/executor.h"

namespace exchnet::null {

// A replicate's values, centred within its stratum. NaN leaves it out of that term.
struct Replicate {
  int group = 0;    // from 0
  int stratum = 0;  // from 0; labels move only within one
  // A value for each term, once for each copy. Every relabelling takes a copy at random.
  std::vector<double> copies;
  std::vector<double> contrast;  // for each term, what a difference of 1 adds to its value
};

// For each term.
struct GroupTest {
  std::vector<double> statistic;  // Welch's, of the first copies
  std::vector<double> p;
  std::vector<double> adjusted;  // Westfall and Young's single step
  Offset relabellings = 0;       // the distinct ones, if all were used
};

class GroupTester {
 public:
  GroupTester(std::vector<Replicate> replicates, Index terms, std::uint64_t key,
              Executor& executor);

  // Makes `least` relabellings, and more, up to `most`, until the p-values are precise.
  GroupTest test(Offset least, Offset most) const;

  // The difference, beyond `effect` in the direction and of about the size of `step`, at which the
  // test of two groups begins to reject. It is infinite if the test never does.
  std::vector<double> limits(const std::vector<double>& effect, const std::vector<double>& step,
                             double alpha, Offset relabellings) const;

 private:
  struct Tally;
  class Scratch;

  // Adds relabellings until there are about `count`, with `shift` taken off the difference.
  void run(Offset count, const std::vector<double>& shift, Tally& tally) const;

  std::vector<Replicate> replicates_;
  Index terms_;
  int groups_ = 0;
  bool has_copies_ = false;
  std::vector<std::vector<Index>> members_;  // of each stratum
  double distinct_ = 0;                      // relabellings
  std::uint64_t key_;
  Executor& executor_;
};

}  // namespace exchnet::null
