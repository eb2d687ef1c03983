// Networks that share their means may find the same blocks under different numbers, and no move of
// a single node can mend that.
#pragma once

#include "core/sbm/search/partition.h"

namespace exchnet::sbm {

// Two blocks of a set.
struct BlockPair {
  int set;
  int first;
  int second;
};

// In each such network in turn, swaps two blocks or pours one into another wherever that raises the
// score; with `only`, just those two. Returns the rise.
double realign(Partition& partition, const BlockPair* only = nullptr);

// In each such network, proposes a random swap and accepts it by Metropolis's rule. Where two
// blocks are alike, which is which in a network is in doubt.
void sample_alignment(Partition& partition, Stream& stream, double temperature);

}  // namespace exchnet::sbm
