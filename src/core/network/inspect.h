// One-pass facts about a network, and the checks that it is what its type says.
#pragma once

#include <optional>

#include "core/base/executor.h"
#include "core/network/network.h"

namespace exchnet {

// Facts about the stored values that are not 0.
struct ValueFacts {
  double count = 0;
  double total = 0;  // not finite if a value is not
  double minimum = 0;
  double maximum = 0;
  bool whole = true;
};

ValueFacts scan_values(const Network& network, Executor& executor);

struct Cell {
  Index row;
  Index column;
};

// A dyad whose two directions differ, in value or in being observed.
std::optional<Cell> find_asymmetry(const Network& network);

// A value that is not 0 on an unobserved dyad or a one-mode diagonal.
std::optional<Cell> find_hidden_link(const Network& network);

}  // namespace exchnet
