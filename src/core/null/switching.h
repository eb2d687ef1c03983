// One-mode networks with the same degrees and mutual ties as a given one.
#pragma once

#include <array>
#include <vector>

#include "core/base/executor.h"
#include "core/base/random.h"
#include "core/network/mask.h"

namespace exchnet::null {

// A Markov chain in which two ties exchange their ends. Each node keeps its numbers of mutual ties,
// of one-way links out and of one-way links in. An undirected network, which holds both triangles,
// is one whose ties are all mutual. The chain is symmetric, so it tends to the uniform law on the
// networks that it can reach.
class Switching {
 public:
  // `links` is square, with nothing on its diagonal; a pattern has values of 1. Links move only to
  // dyads that `mask` observes, whose memory must outlive this object.
  Switching(const SparseView& links, const Mask& mask, Executor& executor);

  // The end of a fresh chain from the given network. A tie takes its values with it, and a one-way
  // link stays in its column. It takes time and memory in proportion to the links, and may be
  // called from several threads at once.
  SparseMatrix draw(Stream& stream, Executor& executor) const;

 private:
  using Tie = std::array<Index, 2>;  // row and column
  class Chain;

  Mask mask_;
  std::vector<Tie> one_way_;    // in order of column
  std::vector<Tie> mutual_;     // each once
  std::vector<double> values_;  // one for each one-way link, then two for each mutual tie
  Offset one_way_tries_ = 0;
  Offset mutual_tries_ = 0;
};

}  // namespace exchnet::null
