// Hints for large buffers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace exchnet {

// Call before the first write. Faulting in a fresh buffer 4 kB at a time costs more than filling
// it, so a large one gets huge pages, and a smaller one all of its pages at once.
template <typename Item>
void prepare_pages([[maybe_unused]] Item* buffer, [[maybe_unused]] std::size_t count) {
#ifdef MADV_HUGEPAGE
  constexpr std::size_t kHugePage = std::size_t{1} << 21U;
  const std::size_t bytes = count * sizeof(Item);
  const auto advise = [&](std::size_t page, int advice) {
    const std::size_t lead = page - reinterpret_cast<std::uintptr_t>(buffer) % page;
    madvise(reinterpret_cast<char*>(buffer) + lead, (bytes - lead) / page * page, advice);
  };
  if (bytes >= 2 * kHugePage) advise(kHugePage, MADV_HUGEPAGE);
#ifdef MADV_POPULATE_WRITE
  constexpr std::size_t kLargestPlainPage = std::size_t{1} << 16U;
  if (bytes >= 8 * kLargestPlainPage && bytes < 4 * kHugePage) {
    advise(kLargestPlainPage, MADV_POPULATE_WRITE);
  }
#endif
#endif
}

// Makes room in a vector that is empty, or whose items are all to be replaced.
template <typename Item>
void reserve_pages(std::vector<Item>& items, std::size_t count) {
  if (items.capacity() >= count) return;
  items.reserve(count);
  prepare_pages(items.data(), count);
}

}  // namespace exchnet
