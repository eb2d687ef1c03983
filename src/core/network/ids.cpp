#include "core/network/ids.h"

#include <algorithm>

#include <limits>
#include <unordered_map>

#include "core/base/memory.h"

namespace exchnet {
namespace {

constexpr Offset kChunk = 1 << 18;

struct Range {
  int low = std::numeric_limits<int>::max();
  int high = std::numeric_limits<int>::min();

  void cover(const Range& other) {
    low = std::min(low, other.low);
    high = std::max(high, other.high);
  }
};

}  // namespace

std::vector<int> rank_ids(const int* ids, Offset count, int blank, int* ranks, Executor& executor) {
  const auto write_ranks = [&](const auto& rank_of) {
    for_each_chunk(executor, count, kChunk, [&](std::size_t /*task*/, Offset k, Offset end) {
      for (; k < end; ++k) ranks[k] = ids[k] == blank ? blank : rank_of(ids[k]);
    });
  };
  prepare_pages(ranks, count);
  std::vector<Range> ranges(chunk_count(count, kChunk));
  for_each_chunk(executor, count, kChunk, [&](std::size_t task, Offset k, Offset end) {
    Range range;
    for (; k < end; ++k) {
      if (ids[k] != blank) range.cover({ids[k], ids[k]});
    }
    ranges[task] = range;
  });
  Range all;
  for (const Range& range : ranges) all.cover(range);
  const Offset low = all.low;
  const Offset high = all.high;

  std::vector<int> distinct;
  // A table over the whole range is fastest, where it is no larger than the input.
  if (high >= low && high - low < count) {
    std::vector<int> table(high - low + 1);
    for (Offset k = 0; k < count; ++k) {
      if (ids[k] != blank) table[ids[k] - low] = 1;
    }
    for (Offset id = low; id <= high; ++id) {
      if (table[id - low] == 0) continue;
      distinct.push_back(static_cast<int>(id));
      table[id - low] = static_cast<int>(distinct.size());
    }
    write_ranks([&](int id) { return table[id - low]; });
    return distinct;
  }

  std::unordered_map<int, int> table;
  for (Offset k = 0; k < count; ++k) {
    if (ids[k] != blank && table.try_emplace(ids[k]).second) distinct.push_back(ids[k]);
  }
  std::sort(distinct.begin(), distinct.end());
  for (std::size_t rank = 0; rank < distinct.size(); ++rank) {
    table[distinct[rank]] = static_cast<int>(rank) + 1;
  }
  write_ranks([&](int id) { return table.find(id)->second; });
  return distinct;
}

}  // namespace exchnet
