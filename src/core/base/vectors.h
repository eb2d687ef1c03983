// Vector instructions chosen at run time.
//
// Write a loop once, over Packs, in an EXCHNET_INLINE_LAMBDA whose callees are all
// EXCHNET_ALWAYS_INLINE. with_best_instructions() then compiles it twice, and picks.
#pragma once

// AVX stays off on Windows, whose g++ does not align the stack for it.
#if defined(__x86_64__) && !defined(_WIN32)
#define EXCHNET_HAS_AVX2 1
#define EXCHNET_TARGET_AVX2 __attribute__((target("avx2,fma,popcnt")))
#else
#define EXCHNET_HAS_AVX2 0
#define EXCHNET_TARGET_AVX2
#endif

#define EXCHNET_ALWAYS_INLINE inline __attribute__((always_inline))
#define EXCHNET_INLINE_LAMBDA __attribute__((always_inline))

namespace exchnet {

constexpr int kLanes = 4;
// Clang takes any reference to a vector to be fully aligned, whatever its type says.
#ifdef __clang__
using Pack __attribute__((vector_size(kLanes * sizeof(double)))) = double;
#else
using Pack __attribute__((vector_size(kLanes * sizeof(double)), aligned(8))) = double;
#endif

// Doubles in memory, which need no alignment. Copy `lanes` before passing it by reference.
struct __attribute__((packed, may_alias)) StoredPack {
  Pack lanes;
};

EXCHNET_ALWAYS_INLINE StoredPack& pack(double* at) { return *reinterpret_cast<StoredPack*>(at); }
EXCHNET_ALWAYS_INLINE const StoredPack& pack(const double* at) {
  return *reinterpret_cast<const StoredPack*>(at);
}

EXCHNET_ALWAYS_INLINE double sum_of(const Pack& lanes) {
  return (lanes[0] + lanes[2]) + (lanes[1] + lanes[3]);
}

inline bool cpu_has_avx2() {
#if EXCHNET_HAS_AVX2
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
         __builtin_cpu_supports("popcnt");
#else
  return false;
#endif
}

template <typename Body>
EXCHNET_TARGET_AVX2 void with_avx2(const Body& body) {
  body();
}

// `vectorised` is that of the Executor.
template <typename Body>
void with_best_instructions(bool vectorised, const Body& body) {
  if (vectorised) {
    with_avx2(body);
  } else {
    body();
  }
}

}  // namespace exchnet
