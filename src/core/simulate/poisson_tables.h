// Tabulated Poisson laws.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace exchnet::simulate {

// Walker's alias tables for the Poisson laws of means 0, 1/16, 2/16, ..., kLargestMean. A draw is
// one random word and one look-up, with no branch to mispredict.
class PoissonTables {
 public:
  static constexpr int kStepsPerUnit = 16;
  static constexpr int kLargestMean = 32;
  static constexpr int kLastStep = kStepsPerUnit * kLargestMean;

  static const PoissonTables& instance();

  // A count of mean step / kStepsPerUnit, from 64 random bits.
  int draw(int step, std::uint64_t bits) const {
    const std::uint64_t slot = bits & kSlotMask;
    const std::uint64_t entry = entries_[static_cast<std::size_t>(step) * kSlots + slot];
    const std::uint64_t alias = entry & kSlotMask;
    const std::uint64_t keep = -static_cast<std::uint64_t>((bits | kSlotMask) < entry);
    return static_cast<int>(alias ^ ((alias ^ slot) & keep));
  }

 private:
  // Counts of 128 and more have a probability below 1e-36 at the largest mean.
  static constexpr std::size_t kSlots = 128;
  static constexpr std::uint64_t kSlotMask = kSlots - 1;

  PoissonTables();

  // High bits: the probability of keeping the slot's own count. Low bits: the other count.
  std::vector<std::uint64_t> entries_;
};

}  // namespace exchnet::simulate
