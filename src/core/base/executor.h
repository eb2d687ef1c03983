// What a computation needs from its host: threads, interrupts and a progress display.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>

#include "core/base/types.h"

namespace exchnet {

class Executor {
 public:
  // `worker` is below threads(), and no two running tasks share one: it indexes scratch space.
  using Task = std::function<void(std::size_t task, int worker)>;

  virtual ~Executor() = default;

  // Runs tasks 0 .. count - 1 in any order, and rethrows an exception of theirs. A call from inside
  // a task runs serially. For a result that does not depend on the threads, cut the work into
  // chunks that do not either, and add their results in task order.
  virtual void for_each(std::size_t count, const Task& task) = 0;
  virtual int threads() const = 0;

  // Throws if the user has interrupted. Any thread may call it; it costs a read of the clock.
  virtual void poll() = 0;

  // Reports the share of the work that is done, and polls. `label` is a string literal.
  virtual void progress(const char* label, double fraction) = 0;

  // Whether with_best_instructions() may use AVX2.
  virtual bool vectorised() const = 0;
};

inline std::size_t chunk_count(Offset items, Offset chunk) {
  return static_cast<std::size_t>((items + chunk - 1) / chunk);
}

// Calls body(task, begin, end) for each run of `chunk` items among 0 .. items - 1.
template <typename Body>
void for_each_chunk(Executor& executor, Offset items, Offset chunk, const Body& body) {
  executor.for_each(chunk_count(items, chunk), [&](std::size_t task, int /*worker*/) {
    const Offset begin = static_cast<Offset>(task) * chunk;
    body(task, begin, std::min(items, begin + chunk));
  });
}

}  // namespace exchnet
