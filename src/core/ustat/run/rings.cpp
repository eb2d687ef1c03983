#include "core/ustat/run/rings.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace exchnet::ustat {

Rings::Rings(const Adjacency& adjacency, const Sweep& sweep, int outermost)
    : adjacency_(adjacency), sweep_(sweep), outermost_(outermost) {
  for (int ring = 0; ring < SweepStep::kRings; ++ring) {
    rings_[ring].slot.assign(adjacency.of(sweep.ring_side(ring)).columns, kNone);
  }
  if (!sweep.paired) return;
  of_partner_.slot = rings_[1].slot;
  const Cells& own = adjacency.of(sweep.side);
  if (own.one_mode()) return;
  shared_.resize(own.columns);
  near_first_.resize(own.rows);
  near_last_.resize(own.rows);
}

std::vector<Index> Rings::set_partner(Index partner, bool once) {
  const Cells& own = adjacency_.of(sweep_.side);
  partner_ = partner;
  partner_start_ = own.start[partner];
  of_partner_.clear();
  for (Index entry = partner_start_; entry < own.start[partner + 1]; ++entry) {
    of_partner_.add(own.index[entry]);
  }
  std::vector<Index> anchors = own.one_mode() ? of_partner_.nodes : narrow_to_partner();
  const auto rank = [&](Index node) {
    return std::pair(own.start[node + 1] - own.start[node], node);
  };
  const auto has_come = [&](Index node) { return once && rank(node) < rank(partner); };
  anchors.erase(std::remove_if(anchors.begin(), anchors.end(), has_come), anchors.end());
  return anchors;
}

std::vector<Index> Rings::narrow_to_partner() {
  if (of_partner_.size() < Sweep::kLeastShared) return {};
  const Cells& other = adjacency_.of(opposite(sweep_.side));
  std::size_t links = 0;
  for (const Index node : of_partner_.nodes) links += other.start[node + 1] - other.start[node];
  // Where the nodes share so many neighbours on average, few would be left out.
  narrowed_ = links < std::size_t{2} * Sweep::kLeastShared * other.rows;
  if (!narrowed_) {
    std::vector<Index> all(other.rows);
    std::iota(all.begin(), all.end(), 0);
    return all;
  }
  for (const Index node : of_partner_.nodes) {
    for (Index k = other.start[node]; k < other.start[node + 1]; ++k) ++shared_[other.index[k]];
  }
  if (near_index_.size() < links) {
    near_index_.resize(links);
    near_entry_.resize(links);
  }
  Index kept = 0;
  for (const Index node : of_partner_.nodes) {
    near_first_[node] = kept;
    for (Index k = other.start[node]; k < other.start[node + 1]; ++k) {
      near_index_[kept] = other.index[k];
      near_entry_[kept] = k;
      Index& shared = shared_[other.index[k]];
      shared = shared > 1 ? shared : 0;
      kept += static_cast<Index>(shared > 0);
    }
    near_last_[node] = kept;
  }
  std::vector<Index> anchors;
  near_.clear();
  for (Index k = 0; k < kept; ++k) {
    const Index shared = std::exchange(shared_[near_index_[k]], 0);
    if (shared > 0) near_.push_back(near_index_[k]);
    if (shared >= Sweep::kLeastShared) anchors.push_back(near_index_[k]);
  }
  return anchors;
}

// The few neighbours of a partner are looked up in a hub's list, not the other way round.
void Rings::add_links(Index anchor, int lane) {
  const Cells& own = adjacency_.of(sweep_.side);
  const Index begin = own.start[anchor];
  const Index end = own.start[anchor + 1];
  if (sweep_.paired && (end - begin) / 16 > of_partner_.size()) {
    const Index* at = own.index + begin;
    for (Index shared = 0; shared < of_partner_.size(); ++shared) {
      at = std::lower_bound(at, own.index + end - 1, of_partner_.nodes[shared]);
      if (*at != of_partner_.nodes[shared]) continue;
      anchor_links_.push_back(
          {kNone, lane, static_cast<Index>(at - own.index), partner_start_ + shared});
    }
    return;
  }
  std::size_t found = anchor_links_.size();
  anchor_links_.resize(found + end - begin);
  for (Index entry = begin; entry < end; ++entry) {
    const Index shared = sweep_.paired ? of_partner_.slot[own.index[entry]] : 0;
    anchor_links_[found] = {kNone, lane, entry, partner_start_ + shared};
    found += static_cast<std::size_t>(shared != kNone);
  }
  anchor_links_.resize(found);
}

void Rings::set_anchors(const Index* anchors, int count) {
  rings_[0].clear();
  rings_[1].clear();
  anchor_links_.clear();
  for (int lane = 0; lane < count; ++lane) {
    rings_[0].add(anchors[lane]);
    add_links(anchors[lane], lane);
  }
  const Index* index = adjacency_.of(sweep_.side).index;
  for (AnchorLink& link : anchor_links_) link.slot = rings_[1].add(index[link.entry]);
  for (int ring = 2; ring <= outermost_; ++ring) grow(ring);
}

RingLists Rings::lists(int ring) const {
  if (is_narrowed(ring)) {
    return {near_first_.data(), near_last_.data(), near_index_.data(), near_entry_.data()};
  }
  const Cells& all = adjacency_.of(sweep_.ring_side(ring));
  return {all.start, all.start + 1, all.index, nullptr};
}

Offset Rings::links_from(int ring) const {
  const RingLists from = lists(ring);
  Offset links = 0;
  for (const Index node : rings_[ring].nodes) links += from.last[node] - from.first[node];
  return links;
}

void Rings::grow(int ring) {
  Ring& outer = rings_[ring];
  const bool narrowed = is_narrowed(ring - 1);
  const auto all = static_cast<Index>(narrowed ? near_.size() : outer.slot.size());
  // Taking all the nodes costs less than finding the few that are out of reach.
  const bool takes_all = links_from(ring - 1) >= Offset{2} * all;
  if (takes_all && !narrowed) {
    outer.nodes.resize(all);
    std::iota(outer.nodes.begin(), outer.nodes.end(), 0);
    outer.slot = outer.nodes;
    return;
  }
  outer.clear();
  if (takes_all) {
    for (const Index node : near_) outer.add(node);
    return;
  }
  const RingLists from = lists(ring - 1);
  for (const Index node : rings_[ring - 1].nodes) {
    for (Index k = from.first[node]; k < from.last[node]; ++k) outer.add(from.index[k]);
  }
}

}  // namespace exchnet::ustat
