// Rearrangements of group labels within strata.
#pragma once

#include <cstdint>
#include <vector>

#include "core/base/random.h"
#include "core/base/types.h"

namespace exchnet::null {

class Relabeller {
 public:
  // Strata are numbered from 1.
  Relabeller(std::vector<int> labels, const std::vector<int>& strata);

  const std::vector<int>& labels() const { return labels_; }

  // The number of arrangements, the given one included.
  double distinct() const;

  void shuffle(Stream& stream);

  // Like an odometer, which meets every arrangement once from wherever it starts.
  void advance();

 private:
  struct Stratum {
    std::vector<Index> members;
    std::vector<int> labels;
  };

  void write(const Stratum& stratum);

  std::vector<int> labels_;
  std::vector<Stratum> strata_;
};

// `labels` first, then every other arrangement of them if there are at most `replicates`, and
// otherwise that many random ones.
std::vector<std::vector<int>> relabellings(const std::vector<int>& labels,
                                           const std::vector<int>& strata, int replicates,
                                           std::uint64_t key);

}  // namespace exchnet::null
