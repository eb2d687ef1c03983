// The part of a network that a block of anchors can reach, ring by ring.
#pragma once

#include <array>
#include <vector>

#include "core/ustat/plan/circuit.h"
#include "core/ustat/run/cells.h"

namespace exchnet::ustat {

// Some nodes of one side. A value on a ring is stored by slot, so its cost is the ring's size.
struct Ring {
  std::vector<Index> nodes;
  std::vector<Index> slot;  // of each node of the side, or kNone

  Index size() const { return static_cast<Index>(nodes.size()); }
  Index add(Index node) {
    if (slot[node] == kNone) {
      slot[node] = size();
      nodes.push_back(node);
    }
    return slot[node];
  }
  void clear() {
    for (const Index node : nodes) slot[node] = kNone;
    nodes.clear();
  }
};

// A link from an anchor to ring 1.
struct AnchorLink {
  Index slot;
  int lane;
  Index entry;          // among the links of the anchors' side
  Index partner_entry;  // of the partner's link to the same node
};

// The links to follow from the nodes of a ring. Those of a node are first[node] .. last[node] - 1.
struct RingLists {
  const Index* first;
  const Index* last;
  const Index* index;
  const Index* entry;  // of each among the adjacency's links; null if these are its own lists
};

class Rings {
 public:
  Rings(const Adjacency& adjacency, const Sweep& sweep, int outermost);

  // Fixes the second anchor of a paired sweep, and returns the anchors to go with it: those that
  // share enough neighbours with it, or in a one-mode network those that are linked to it. With
  // `once`, only those of no lower degree, so that each pair comes once.
  std::vector<Index> set_partner(Index partner, bool once);

  // Ring 0 becomes these anchors. With a partner, ring 1 keeps only what both are linked to.
  void set_anchors(const Index* anchors, int count);

  const Ring& operator[](int ring) const { return rings_[ring]; }
  const std::vector<AnchorLink>& anchor_links() const { return anchor_links_; }
  Index partner() const { return partner_; }
  // The place of a neighbour of the partner among the links.
  Index partner_entry(Index node) const { return partner_start_ + of_partner_.slot[node]; }

  RingLists lists(int ring) const;
  // The number of links from a ring to the next.
  Offset links_from(int ring) const;

 private:
  bool is_narrowed(int ring) const { return ring == 1 && narrowed_; }
  std::vector<Index> narrow_to_partner();
  void add_links(Index anchor, int lane);
  void grow(int ring);

  const Adjacency& adjacency_;
  const Sweep& sweep_;
  int outermost_;
  std::array<Ring, SweepStep::kRings> rings_;
  std::vector<AnchorLink> anchor_links_;
  Ring of_partner_;
  Index partner_ = kNone;
  Index partner_start_ = 0;

  // For a bipartite partner: the nodes that share two neighbours with it, and the links to them.
  bool narrowed_ = false;
  std::vector<Index> shared_;
  std::vector<Index> near_;
  std::vector<Index> near_first_;
  std::vector<Index> near_last_;
  std::vector<Index> near_index_;
  std::vector<Index> near_entry_;
};

}  // namespace exchnet::ustat
