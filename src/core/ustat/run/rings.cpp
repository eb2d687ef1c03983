#include "core/ustat/run/rings.h"

#include <numeric>

namespace exchnet::ustat {

Rings::Rings(const Adjacency& adjacency, const Sweep& sweep, int outermost)
    : adjacency_(adjacency), sweep_(sweep), outermost_(outermost) {
  for (int ring = 0; ring < SweepStep::kRings; ++ring) {
    rings_[ring].slot.assign(adjacency.of(sweep.ring_side(ring)).columns, kNone);
  }
  of_partner_.slot = rings_[1].slot;
}

std::vector<Index> Rings::set_partner(Index partner) {
  const Cells& lists = adjacency_.of(sweep_.side);
  partner_ = partner;
  partner_start_ = lists.start[partner];
  of_partner_.clear();
  rings_[1].clear();
  for (Index entry = partner_start_; entry < lists.start[partner + 1]; ++entry) {
    of_partner_.add(lists.index[entry]);
    rings_[1].add(lists.index[entry]);
  }
  if (lists.one_mode()) return of_partner_.nodes;
  grow(2);
  return rings_[2].nodes;
}

void Rings::set_anchors(const Index* anchors, int count) {
  const Cells& lists = adjacency_.of(sweep_.side);
  rings_[0].clear();
  rings_[1].clear();
  std::size_t found = 0;
  for (int lane = 0; lane < count; ++lane) {
    rings_[0].add(anchors[lane]);
    const Index end = lists.start[anchors[lane] + 1];
    anchor_links_.resize(found + end - lists.start[anchors[lane]]);
    for (Index entry = lists.start[anchors[lane]]; entry < end; ++entry) {
      const Index shared = sweep_.paired ? of_partner_.slot[lists.index[entry]] : 0;
      anchor_links_[found] = {kNone, lane, entry, partner_start_ + shared};
      found += static_cast<std::size_t>(shared != kNone);
    }
  }
  anchor_links_.resize(found);
  for (AnchorLink& link : anchor_links_) link.slot = rings_[1].add(lists.index[link.entry]);
  for (int ring = 2; ring <= outermost_; ++ring) grow(ring);
}

Offset Rings::links_from(int ring) const {
  const Index* start = adjacency_.of(sweep_.ring_side(ring)).start;
  Offset links = 0;
  for (const Index node : rings_[ring].nodes) links += start[node + 1] - start[node];
  return links;
}

void Rings::grow(int ring) {
  const Cells& lists = adjacency_.of(sweep_.ring_side(ring - 1));
  const std::vector<Index>& inner = rings_[ring - 1].nodes;
  Ring& outer = rings_[ring];
  // Taking the whole side costs less than finding the few nodes that are out of reach.
  if (links_from(ring - 1) >= Offset{2} * lists.rows) {
    outer.nodes.resize(lists.rows);
    std::iota(outer.nodes.begin(), outer.nodes.end(), 0);
    outer.slot = outer.nodes;
    return;
  }
  outer.clear();
  for (const Index node : inner) {
    for (Index entry = lists.start[node]; entry < lists.start[node + 1]; ++entry) {
      outer.add(lists.index[entry]);
    }
  }
}

}  // namespace exchnet::ustat
