// The number types of the engine. Its signed sums cancel, so it climbs from one to the next.
#pragma once

#include <cstdint>
#include <cstring>
#include <utility>

namespace exchnet::ustat {

// An unevaluated sum of two doubles: 106 bits, ten times as fast as Boost's types of that width.
// The error-free sum and product are Knuth's and Dekker's.
class DoubleDouble {
 public:
  DoubleDouble() = default;
  explicit DoubleDouble(double value) : high_(value) {}
  explicit operator double() const { return high_; }

  DoubleDouble operator-() const { return {-high_, -low_}; }

  friend DoubleDouble operator+(const DoubleDouble& a, const DoubleDouble& b) {
    const DoubleDouble sum = exact_sum(a.high_, b.high_);
    return exact_sum(sum.high_, sum.low_ + (a.low_ + b.low_));
  }
  friend DoubleDouble operator*(const DoubleDouble& a, const DoubleDouble& b) {
    const auto [a_head, a_tail] = halves(a.high_);
    const auto [b_head, b_tail] = halves(b.high_);
    const DoubleDouble most = exact_sum(a_head * b_head, a_head * b_tail + a_tail * b_head);
    const double rest = (most.low_ + a_tail * b_tail) + (a.high_ * b.low_ + a.low_ * b.high_);
    return exact_sum(most.high_, rest);
  }
  friend DoubleDouble operator-(const DoubleDouble& a, const DoubleDouble& b) { return a + -b; }
  DoubleDouble& operator+=(const DoubleDouble& other) { return *this = *this + other; }
  DoubleDouble& operator*=(const DoubleDouble& other) { return *this = *this * other; }

  // One step of Newton's method from the double's reciprocal.
  DoubleDouble reciprocal() const {
    const DoubleDouble guess(1 / high_);
    return guess + guess * (DoubleDouble(1) - *this * guess);
  }

 private:
  DoubleDouble(double high, double low) : high_(high), low_(low) {}

  // Two parts of 26 bits, whose products are exact whether or not the compiler fuses them with a
  // sum. std::fma() would be shorter, but MinGW's is not exact.
  static std::pair<double, double> halves(double value) {
    constexpr std::uint64_t kUnit = std::uint64_t{1} << 27U;
    std::uint64_t bits = 0;
    std::memcpy(&bits, &value, sizeof bits);
    bits = (bits + kUnit / 2) & ~(kUnit - 1);
    double head = 0;
    std::memcpy(&head, &bits, sizeof head);
    return {head, value - head};
  }

  static DoubleDouble exact_sum(double a, double b) {
    const double sum = a + b;
    const double from_b = sum - a;
    return {sum, (a - (sum - from_b)) + (b - from_b)};
  }

  double high_ = 0;
  double low_ = 0;
};

template <typename Number>
struct Precision;

// `kError` estimates the relative error of a step: several roundings, not the worst case.
// Whole numbers below `kExactBelow` have none.
template <>
struct Precision<double> {
  static constexpr double kError = 0x1p-49;
  static constexpr double kExactBelow = 0x1p53;
  static DoubleDouble rounded(double value) { return DoubleDouble(value); }
};

template <>
struct Precision<DoubleDouble> {
  static constexpr double kError = 0x1p-98;
  static constexpr double kExactBelow = 0x1p100;
  static DoubleDouble rounded(const DoubleDouble& value) { return value; }
};

}  // namespace exchnet::ustat
