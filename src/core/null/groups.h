// The permutation test between groups of replicates, term by term and jointly.
#pragma once

#include <cstdint>
#include <vector>

#include "core/base/executor.h"
#include "core/null/relabel.h"

namespace exchnet::null {

// A replicate's values, centred within its stratum. NaN leaves it out of that term.
struct Replicate {
  // A value for each term, and then perhaps copies of those values with noise. Every relabelling
  // takes one copy at random, for both the observed labels and its own.
  std::vector<double> copies;
  std::vector<double> contrast;  // for each term, what a difference of 1 adds to its value
};

// For each term.
struct GroupTest {
  std::vector<double> statistic;  // Welch's, without noise
  std::vector<double> p;
  std::vector<double> adjusted;  // Westfall and Young's single step
  Offset relabellings = 0;       // the observed one included
};

class GroupTester {
 public:
  // The replicates' `groups` are numbered from 1.
  GroupTester(std::vector<Replicate> replicates, Relabeller groups, Index terms, std::uint64_t key,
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
  Relabeller real_;
  int groups_;
  bool has_copies_ = false;
  std::uint64_t key_;
  Executor& executor_;
};

}  // namespace exchnet::null
