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

class Rings {
 public:
  Rings(const Adjacency& adjacency, const Sweep& sweep, int outermost);

  // Fixes the second anchor of a paired sweep. Returns the nodes that share a neighbour with it,
  // or in a one-mode network those that are linked to it.
  std::vector<Index> set_partner(Index partner);

  // Ring 0 becomes these anchors. With a partner, ring 1 keeps only what both are linked to.
  void set_anchors(const Index* anchors, int count);

  const Ring& operator[](int ring) const { return rings_[ring]; }
  const std::vector<AnchorLink>& anchor_links() const { return anchor_links_; }
  Index partner() const { return partner_; }
  // The place of a neighbour of the partner among the links.
  Index partner_entry(Index node) const { return partner_start_ + of_partner_.slot[node]; }

  // The number of links from a ring to the next.
  Offset links_from(int ring) const;

 private:
  void grow(int ring);

  const Adjacency& adjacency_;
  const Sweep& sweep_;
  int outermost_;
  std::array<Ring, SweepStep::kRings> rings_;
  std::vector<AnchorLink> anchor_links_;
  Ring of_partner_;
  Index partner_ = kNone;
  Index partner_start_ = 0;
};

}  // namespace exchnet::ustat
