// Nodes are sampled at a rate for each block.
#pragma once

#include "core/design/ignorable.h"

namespace exchnet::design {

struct BlockNode : Ignorable {
  static constexpr const char* kName = "block-node";
  static constexpr int kNodeClasses = 2;

  static double penalty(const Extent& extent) {
    double total = 0;
    for (int side = 0; side < extent.sides; ++side) {
      total += extent.blocks[side] * std::log(extent.nodes[side]);
    }
    return total;
  }
};

}  // namespace exchnet::design
