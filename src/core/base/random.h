// Random streams that are the same on every platform and for any number of threads.
#pragma once

#include <array>
#include <cstdint>
#include <limits>

namespace exchnet {

// Blackman and Vigna's xoshiro256++. Give each task, not each thread, its own stream. Use it with
// Boost's distributions: those of std:: differ between standard libraries.
class Stream {
 public:
  using result_type = std::uint64_t;

  Stream(std::uint64_t key, std::uint64_t task) {
    std::uint64_t counter = scramble(key) ^ scramble(scramble(task) + kGoldenRatio);
    for (std::uint64_t& word : state_) word = scramble(counter += kGoldenRatio);
  }

  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return std::numeric_limits<result_type>::max(); }

  result_type operator()() {
    auto& [a, b, c, d] = state_;
    const std::uint64_t drawn = rotate(a + d, 23) + a;
    const std::uint64_t shifted = b << 17U;
    c ^= a;
    d ^= b;
    b ^= c;
    a ^= d;
    c ^= shifted;
    d = rotate(d, 45);
    return drawn;
  }

  // Uniform on the open interval (0, 1), so that its logarithm is finite.
  double uniform() {
    return (static_cast<double>(static_cast<std::int64_t>((*this)() >> 12U)) + 0.5) * 0x1p-52;
  }

  // Uniform on 0 .. bound - 1, to within bound / 2^52.
  std::int64_t below(std::int64_t bound) {
    return static_cast<std::int64_t>(uniform() * static_cast<double>(bound));
  }

 private:
  static constexpr std::uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;

  static std::uint64_t rotate(std::uint64_t word, unsigned bits) {
    return (word << bits) | (word >> (64U - bits));
  }

  // SplitMix64's finaliser: neighbouring keys give unrelated states.
  static std::uint64_t scramble(std::uint64_t word) {
    word = (word ^ (word >> 30U)) * 0xbf58476d1ce4e5b9;
    word = (word ^ (word >> 27U)) * 0x94d049bb133111eb;
    return word ^ (word >> 31U);
  }

  std::array<std::uint64_t, 4> state_{};
};

}  // namespace exchnet
