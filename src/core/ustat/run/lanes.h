// The anchors of a block, which go through the same operations at once, in any number type.
#pragma once

#include <boost/align/aligned_allocator.hpp>
#include <cstring>
#include <vector>

#include "core/base/vectors.h"

namespace exchnet::ustat {

// A load or a store that straddles two lines of the cache costs twice as much.
template <typename Number>
using Vector = std::vector<Number, boost::alignment::aligned_allocator<Number, 64>>;

// The wide types have no vector instructions, so they have one lane.
template <typename Number>
struct Lanes {
  static constexpr int kWidth = 1;
  Number value{};

  void load(const Number* from) { value = *from; }
  void store(Number* to) const { *to = value; }
  void set(int /*lane*/, const Number& number) { value = number; }
  void set(const Lanes& other) { value = other.value; }
  Number get(int /*lane*/) const { return value; }
  Number sum() const { return value; }
  void add(const Lanes& other) { value += other.value; }
  void add_scaled(const Lanes& other, const Number& scale) { value += other.value * scale; }
  void add_product(const Lanes& a, const Lanes& b) { value += a.value * b.value; }
  void set_scaled(const Lanes& other, const Number& scale) { value = other.value * scale; }
  void set_product(const Lanes& a, const Lanes& b) { value = a.value * b.value; }
};

// The four packs are written out, since g++ -O2 keeps them in registers only then.
template <>
struct alignas(64) Lanes<double> {
  static constexpr int kWidth = 4 * kLanes;
  Pack p0{}, p1{}, p2{}, p3{};

  EXCHNET_ALWAYS_INLINE void load(const double* from) {
    p0 = pack(from).lanes;
    p1 = pack(from + 4).lanes;
    p2 = pack(from + 8).lanes;
    p3 = pack(from + 12).lanes;
  }
  EXCHNET_ALWAYS_INLINE void store(double* to) const {
    pack(to).lanes = p0;
    pack(to + 4).lanes = p1;
    pack(to + 8).lanes = p2;
    pack(to + 12).lanes = p3;
  }
  EXCHNET_ALWAYS_INLINE void set(int lane, double number) {
    std::memcpy(reinterpret_cast<char*>(this) + lane * sizeof(double), &number, sizeof(double));
  }
  EXCHNET_ALWAYS_INLINE void set(const Lanes& other) {
    p0 = other.p0;
    p1 = other.p1;
    p2 = other.p2;
    p3 = other.p3;
  }
  EXCHNET_ALWAYS_INLINE double get(int lane) const {
    double number = 0;
    std::memcpy(&number, reinterpret_cast<const char*>(this) + lane * sizeof(double),
                sizeof(double));
    return number;
  }
  EXCHNET_ALWAYS_INLINE double sum() const { return sum_of((p0 + p1) + (p2 + p3)); }
  EXCHNET_ALWAYS_INLINE void add(const Lanes& other) {
    p0 += other.p0;
    p1 += other.p1;
    p2 += other.p2;
    p3 += other.p3;
  }
  EXCHNET_ALWAYS_INLINE void add_scaled(const Lanes& other, double scale) {
    p0 += other.p0 * scale;
    p1 += other.p1 * scale;
    p2 += other.p2 * scale;
    p3 += other.p3 * scale;
  }
  EXCHNET_ALWAYS_INLINE void add_product(const Lanes& a, const Lanes& b) {
    p0 += a.p0 * b.p0;
    p1 += a.p1 * b.p1;
    p2 += a.p2 * b.p2;
    p3 += a.p3 * b.p3;
  }
  EXCHNET_ALWAYS_INLINE void set_scaled(const Lanes& other, double scale) {
    p0 = other.p0 * scale;
    p1 = other.p1 * scale;
    p2 = other.p2 * scale;
    p3 = other.p3 * scale;
  }
  EXCHNET_ALWAYS_INLINE void set_product(const Lanes& a, const Lanes& b) {
    p0 = a.p0 * b.p0;
    p1 = a.p1 * b.p1;
    p2 = a.p2 * b.p2;
    p3 = a.p3 * b.p3;
  }
};

}  // namespace exchnet::ustat
