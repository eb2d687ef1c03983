// Circuits: the steps that give the unrestricted sums of connected patterns, each step held once.
//
// A step's value is a vector over one side of the network: for each node, the sum over all ways to
// place a pattern with its root there. Trees take products and passes over the data. A cycle is cut
// by holding one node fixed, the anchor, which leaves trees again: a sweep runs their steps for
// each anchor in turn. The complete 3 x 3 pattern, and the one an edge short, take two anchors.
// So do the densest one-mode patterns, whose two anchors are linked; but a clique is listed.
//
// In a one-mode network a layer is read along the list of one node, at a neighbour: the layer of a
// step is that of the cell whose row is the neighbour.
#pragma once

#include <array>
#include <map>
#include <tuple>
#include <vector>

#include "core/ustat/plan/pattern.h"

namespace exchnet::ustat {

// Keeps one copy of equal items, in order of arrival, so that inputs come before their uses.
template <typename Item>
class UniqueList {
 public:
  int add(const Item& item) {
    const auto [place, added] = places_.try_emplace(item.key(), size());
    if (added) items_.push_back(item);
    return place->second;
  }
  int size() const { return static_cast<int>(items_.size()); }
  const Item& operator[](int place) const { return items_[place]; }

 private:
  std::vector<Item> items_;
  std::map<decltype(Item().key()), int> places_;
};

using PerNode = std::array<int, Pattern::kMostNodes>;

struct Step {
  enum Kind : std::uint8_t {
    kOnes,
    kProduct,  // of the steps `first` and `second`
    kSum,
    kDifference,
    kSpread,  // `layer` times the step `first`, which is on the other side
    kSwept,   // the step `first` of the sweep `second`, summed over the anchors
    kClique   // the clique `first`
  };
  // Leaves that hang from a cycle are at most two edges away, so their spreads come before this.
  static constexpr int kSweepRound = 3;

  Kind kind = kOnes;
  Side side = kRows;
  int first = kNone;
  int second = kNone;
  LayerId layer = kNoEdge;
  int round = 0;  // the spreads of one round share a pass over the data

  auto key() const { return std::tuple(kind, side, first, second, layer); }
};

// A complete one-mode pattern, rooted at its first node.
struct Clique {
  static constexpr int kMostNodes = Pattern::kMostOneModeNodes;

  int size = 0;
  std::array<std::array<LayerId, kMostNodes>, kMostNodes> layers{};  // by row, then by column
  std::array<int, kMostNodes> weights{};  // for each node a step, or kNone

  auto key() const { return std::tuple(size, layers, weights); }
};

// Its value is a vector over a ring: the nodes that many links away from the anchor.
struct SweepStep {
  enum Kind : std::uint8_t {
    kLinks,     // the anchor's own cells of `layer`, times those of its partner in `partner_layer`
    kPairLink,  // the cell of `layer` between the anchor and its partner, on ring 0
    kOutward,   // `layer` times the step `first`, to the next ring
    kInward,    // and to the ring before; from ones if there is no `first`
    kAcross,    // and to the same ring
    kTotal,     // of the step `first`, to ring 0
    kProduct,   // of `first` and `second`, which is on the same ring or on ring 0
    kWeighted   // `first` times the circuit's step `second`; on ring 0, that step alone
  };
  static constexpr int kRings = 4;

  Kind kind = kLinks;
  int ring = 1;
  int first = kNone;
  int second = kNone;
  LayerId layer = kNoEdge;
  LayerId partner_layer = kNoEdge;

  // The ring along whose lists `layer` is read.
  int listing_ring() const {
    if (kind == kLinks) return 0;
    return kind == kOutward ? ring - 1 : ring;
  }
  auto key() const { return std::tuple(kind, first, second, layer, partner_layer); }
};

// A paired sweep of a bipartite network may leave out the anchors that share fewer than
// kLeastShared neighbours with the partner, and the nodes of ring 2 that share one.
struct Sweep {
  static constexpr int kLeastShared = 3;

  Side side = kRows;  // of the anchors
  bool paired = false;
  UniqueList<SweepStep> steps;

  Side ring_side(int ring) const { return ring % 2 == 0 ? side : opposite(side); }
};

// Where an anchor goes when the pattern leaves the choice.
enum class Anchoring : std::uint8_t { rows, columns, root };

class Circuit {
 public:
  // `layers` gains the products of the two cells of a directed pair.
  Circuit(Anchoring anchoring, LayerTable& layers)
      : layers_(layers),
        at_root_(anchoring == Anchoring::root),
        preferred_(anchoring == Anchoring::columns ? kColumns : kRows) {}

  // The step for the connected nodes `within`, rooted at `root`.
  int rooted(const Pattern& pattern, NodeSet within, int root);
  // A step that adds up to the whole sum, rooted where that costs least.
  int any_root(const Pattern& pattern, NodeSet within);

  const UniqueList<Step>& steps() const { return steps_; }
  const UniqueList<Clique>& cliques() const { return cliques_; }
  const std::array<Sweep, 3>& sweeps() const { return sweeps_; }

 private:
  int ones(Side side) { return steps_.add({Step::kOnes, side}); }
  int combine(Step::Kind kind, int first, int second);
  int around_cycle(const Pattern& pattern, NodeSet within, int root);
  int swept(const Pattern& pattern, NodeSet core, const std::vector<int>& anchors,
            const PerNode& weights, int root);
  int around_pair(const Pattern& pattern, const std::vector<int>& anchors, const PerNode& weights,
                  int root);
  int around_clique(const Pattern& pattern, NodeSet core, const PerNode& weights, int root);
  std::vector<int> choose_anchors(const Pattern& pattern, NodeSet core, int root) const;

  LayerTable& layers_;
  bool at_root_;
  Side preferred_;
  UniqueList<Step> steps_;
  UniqueList<Clique> cliques_;
  std::array<Sweep, 3> sweeps_{{{kRows, false, {}}, {kColumns, false, {}}, {preferred_, true, {}}}};
};

}  // namespace exchnet::ustat
