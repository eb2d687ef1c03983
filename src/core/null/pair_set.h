// A set of unordered pairs of nodes, whose size never grows past the one it was made for.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/base/types.h"

namespace exchnet::null {

// A bit for each pair if that takes no more room, and otherwise a table with linear probing.
class PairSet {
 public:
  PairSet(Index nodes, Offset most) : nodes_(nodes) {
    constexpr Offset kSlotsPerPair = 3;
    while ((Offset{1} << (64U - shift_)) < kSlotsPerPair * most) --shift_;
    const std::uint64_t slots = std::uint64_t{1} << (64U - shift_);
    const std::uint64_t bit_words = nodes_ * nodes_ / 64 + 1;
    has_bits_ = bit_words <= slots;
    words_.assign(has_bits_ ? bit_words : slots, 0);
  }

  // Here and below, the two nodes differ.
  bool contains(Index a, Index b) const {
    const std::uint64_t key = key_of(a, b);
    return has_bits_ ? (words_[key / 64] & bit_of(key)) != 0 : words_[slot_of(key)] != 0;
  }

  void insert(Index a, Index b) {
    const std::uint64_t key = key_of(a, b);
    if (has_bits_) {
      words_[key / 64] |= bit_of(key);
    } else {
      words_[slot_of(key)] = key;
    }
  }

  // The pair must be in the set.
  void erase(Index a, Index b) {
    const std::uint64_t key = key_of(a, b);
    if (has_bits_) {
      words_[key / 64] &= ~bit_of(key);
      return;
    }
    // Later keys of the run move back, unless that would put them before their home.
    std::size_t hole = slot_of(key);
    for (std::size_t slot = wrap(hole + 1); words_[slot] != 0; slot = wrap(slot + 1)) {
      if (wrap(slot - home_of(words_[slot])) < wrap(slot - hole)) continue;
      words_[hole] = words_[slot];
      hole = slot;
    }
    words_[hole] = 0;
  }

 private:
  // Never 0, which marks an empty slot.
  std::uint64_t key_of(Index a, Index b) const { return std::min(a, b) * nodes_ + std::max(a, b); }
  static std::uint64_t bit_of(std::uint64_t key) { return std::uint64_t{1} << (key % 64); }
  std::size_t home_of(std::uint64_t key) const { return (key * 0x9e3779b97f4a7c15) >> shift_; }
  std::size_t wrap(std::size_t slot) const { return slot & (words_.size() - 1); }

  std::size_t slot_of(std::uint64_t key) const {
    std::size_t slot = home_of(key);
    while (words_[slot] != 0 && words_[slot] != key) slot = wrap(slot + 1);
    return slot;
  }

  std::uint64_t nodes_;
  unsigned shift_ = 60;
  bool has_bits_ = false;
  std::vector<std::uint64_t> words_;
};

}  // namespace exchnet::null
