// Steps from one number of blocks to the next.
#pragma once

#include "core/sbm/search/partition.h"

namespace exchnet::sbm {

// Where a split looks for the two halves of a block.
enum class Cut {
  spectral,  // the leading singular vector of the block's residuals
  joint,     // the same, also splitting the block that the other singular vector points to
  totals,    // the nodes' sums of residuals, over one block of partners or all
  seed,      // the nodes whose residuals are like those of one node
  known      // the halves of an earlier split
};

struct Split {
  int set = 0;
  int block = 0;
  Cut cut = Cut::spectral;
  const signed char* halves = nullptr;  // for a known cut: a sign for each node of the set
  int patience = 1;                     // multiplies the steps towards a leading vector
};

// Splits a block, and with `settle` lets its nodes move. False, with nothing changed, if it cannot
// be split. The partition needs room for two blocks.
bool split_block(Partition& partition, const Split& split, bool settle, Stream& stream,
                 Executor& executor);

struct Merge {
  int set;
  int first;
  int second;  // above `first`
  double gain;
};

// Every merge that keeps known labels apart, best first.
std::vector<Merge> rank_merges(const Partition& partition, int set);

}  // namespace exchnet::sbm
