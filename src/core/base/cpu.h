// Vector instructions chosen at run time.
//
// Write a loop once, as an EXCHNET_ALWAYS_INLINE function over GNU vector types. Call it from a
// plain function and from one marked EXCHNET_TARGET_AVX2, and pick by Executor::vectorised().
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

namespace exchnet {

inline bool cpu_has_avx2() {
#if EXCHNET_HAS_AVX2
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
         __builtin_cpu_supports("popcnt");
#else
  return false;
#endif
}

}  // namespace exchnet
