// A hint for buffers of many megabytes.
#pragma once

#include <cstddef>
#include <cstdint>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace exchnet {

// Call before the first write. Faulting in a fresh buffer 4 kB at a time costs more than filling
// it.
template <typename Item>
void prefer_huge_pages([[maybe_unused]] Item* buffer, [[maybe_unused]] std::size_t count) {
#ifdef MADV_HUGEPAGE
  constexpr std::size_t kHugePage = std::size_t{1} << 21U;
  const std::size_t bytes = count * sizeof(Item);
  if (bytes < 4 * kHugePage) return;
  const std::size_t lead = kHugePage - reinterpret_cast<std::uintptr_t>(buffer) % kHugePage;
  madvise(reinterpret_cast<char*>(buffer) + lead, (bytes - lead) / kHugePage * kHugePage,
          MADV_HUGEPAGE);
#endif
}

}  // namespace exchnet
