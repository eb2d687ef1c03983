// The list of the sampling designs. ignorable.h says what one is.
#pragma once

#include "core/design/block_dyad.h"
#include "core/design/block_node.h"
#include "core/design/degree.h"
#include "core/design/double_standard.h"

namespace exchnet::design {

using Design = std::variant<Ignorable, BlockDyad, BlockNode, DoubleStandard, Degree>;

}  // namespace exchnet::design
