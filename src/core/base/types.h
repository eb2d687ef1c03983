// Index types and the exceptions that the core throws.
#pragma once

#include <cstdint>
#include <stdexcept>

namespace exchnet {

using Index = std::int32_t;   // a node, or a position among a network's stored links
using Offset = std::int64_t;  // a count of dyads, or a position in a dense matrix

// The caller's data or options cannot be used. The message is shown to the user.
struct InputError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The job is past a stated limit. The message is shown to the user.
struct LimitError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace exchnet
