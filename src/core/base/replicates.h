// The loop of a resampling test.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <vector>

#include "core/base/executor.h"
#include "core/base/random.h"

namespace exchnet {

// About the number of cells that a task should visit.
inline constexpr Offset kTaskCost = 50'000;

// `observed`, then `replicates` draws of a statistic. start(stream) is called once for each run of
// `per_task` draws, and returns a function that makes one draw and owns its scratch space.
template <typename Start>
std::vector<double> replicate(double observed, int replicates, Offset per_task, std::uint64_t key,
                              Executor& executor, const Start& start) {
  std::vector<double> statistics(Offset{replicates} + 1, observed);
  std::atomic<Offset> done{0};
  for_each_chunk(executor, replicates, std::max<Offset>(per_task, 1),
                 [&](std::size_t task, Offset begin, Offset end) {
                   Stream stream(key, task);
                   auto draw = start(stream);
                   for (Offset k = begin; k < end; ++k) statistics[k + 1] = draw();
                   const auto finished = static_cast<double>(done += end - begin);
                   executor.progress("Resampling", finished / replicates);
                 });
  return statistics;
}

}  // namespace exchnet
