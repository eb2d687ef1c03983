// Walker's alias method: a draw is one random word and one look-up, with no branch to mispredict.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace exchnet::family {

// Several laws on the outcomes 0, 1, 2, ..., side by side.
class AliasTables {
 public:
  explicit AliasTables(std::size_t outcomes);

  // Appends the law that is proportional to `weights`, whose sum must be positive.
  void add(std::vector<double> weights);

  // An outcome of one law, from 64 random bits.
  int draw(std::size_t law, std::uint64_t bits) const {
    const std::uint64_t slot = bits & mask_;
    const std::uint64_t entry = entries_[law * (mask_ + 1) + slot];
    const std::uint64_t alias = entry & mask_;
    const std::uint64_t keep = -static_cast<std::uint64_t>((bits | mask_) < entry);
    return static_cast<int>(alias ^ ((alias ^ slot) & keep));
  }

 private:
  std::uint64_t mask_ = 0;  // A law has mask_ + 1 slots, a power of two.

  // High bits: the probability of keeping the slot's own outcome. Low bits: the other outcome.
  std::vector<std::uint64_t> entries_;
};

}  // namespace exchnet::family
