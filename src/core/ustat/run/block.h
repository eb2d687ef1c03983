// The steps of a sweep for one block of anchors, each anchor in a lane of its own.
#pragma once

#include <array>
#include <vector>

#include "core/ustat/run/rings.h"
#include "core/ustat/run/spread.h"

namespace exchnet::ustat {

// What all blocks of a sweep read.
template <typename Number>
struct SweepInput {
  const Adjacency& adjacency;
  const Sweep& sweep;
  const StepValues<Number>& weights;
  std::vector<int> steps;  // those that are needed, in order
  int outermost = 0;       // ring
  // For each side and layer, its values along that side's lists. Null if they are all 1.
  std::array<std::vector<const Number*>, 2> layers{};
};

template <typename Number>
class Block {
 public:
  using Pack = Lanes<Number>;
  static constexpr int kWidth = Pack::kWidth;

  explicit Block(const SweepInput<Number>& input)
      : rings(input.adjacency, input.sweep, input.outermost),
        input_(input),
        values_(input.sweep.steps.size()) {}

  // Computes the steps for the anchors that `rings` holds.
  void compute(Executor& executor) {
    for (const int place : input_.steps) {
      const SweepStep& step = input_.sweep.steps[place];
      const Index size = step.ring == 0 ? 1 : rings[step.ring].size();
      if (values_[place].size() < static_cast<std::size_t>(size)) values_[place].resize(size);
      Pack* out = values_[place].data();
      with_best_instructions(executor.vectorised(),
                             [&]() EXCHNET_INLINE_LAMBDA { compute(step, out, size); });
      if (rings[step.ring].size() * (kWidth == 1 ? 16 : 1) > 1024) executor.poll();
    }
  }

  const Pack* value(int step) const { return values_[step].data(); }

  Rings rings;

 private:
  EXCHNET_ALWAYS_INLINE void compute(const SweepStep& step, Pack* out, Index size) {
    switch (step.kind) {
      case SweepStep::kLinks:
        clear(out, size);
        return step.ring == 1 ? set_links(step, out) : set_far_links(step, out);
      case SweepStep::kPairLink:
        clear(out, size);
        return set_pair_link(step, out);
      case SweepStep::kAcross:
        if (bits_are_cheaper(step)) return count_shared(step.ring, out);
        return gather<true>(step, out);
      case SweepStep::kOutward:
        if (bits_are_cheaper(step)) return count_shared(step.ring, out);
        clear(out, size);
        return outward(step, out);
      case SweepStep::kInward:
        return step.first == kNone ? gather_ones(step, out) : gather<false>(step, out);
      case SweepStep::kTotal:
        return total(step, out);
      case SweepStep::kProduct:
        return product(step, out, size);
      case SweepStep::kWeighted:
        return weigh(step, out, size);
    }
  }

  EXCHNET_ALWAYS_INLINE static void clear(Pack* out, Index size) {
    std::fill(out, out + size, Pack());
  }

  EXCHNET_ALWAYS_INLINE void set_links(const SweepStep& step, Pack* out) const {
    const Number* own = input_.layers[input_.sweep.side][step.layer];
    const Number* partner = input_.layers[input_.sweep.side][step.partner_layer];
    for (const AnchorLink& link : rings.anchor_links()) {
      Number value = own != nullptr ? own[link.entry] : Number(1);
      if (partner != nullptr) value *= partner[link.partner_entry];
      out[link.slot].set(link.lane, value);
    }
  }

  // The anchors' links to a ring that was reached through other nodes.
  EXCHNET_ALWAYS_INLINE void set_far_links(const SweepStep& step, Pack* out) const {
    const Links links = links_from(0, step.layer);
    const Index* slots = rings[step.ring].slot.data();
    for (int lane = 0; lane < rings[0].size(); ++lane) {
      const Index anchor = rings[0].nodes[lane];
      for (Index k = links.first[anchor]; k < links.last[anchor]; ++k) {
        const Index slot = slots[links.index[k]];
        if (slot != kNone)
          out[slot].set(lane, links.values != nullptr ? links.value(k) : Number(1));
      }
    }
  }

  EXCHNET_ALWAYS_INLINE void set_pair_link(const SweepStep& step, Pack* out) const {
    const Number* values = input_.layers[input_.sweep.side][step.layer];
    for (int lane = 0; lane < rings[0].size(); ++lane) {
      const Index entry = rings.partner_entry(rings[0].nodes[lane]);
      out->set(lane, values != nullptr ? values[entry] : Number(1));
    }
  }

  // The links from one ring to the next.
  struct Links : RingLists {
    const Index* slot;  // on the next ring
    const Number* values;

    const Number& value(Index k) const { return values[entry != nullptr ? entry[k] : k]; }
  };

  Links links_from(int ring, LayerId layer) const {
    return {rings.lists(ring), rings[ring + 1].slot.data(),
            input_.layers[input_.sweep.ring_side(ring)][layer]};
  }

  EXCHNET_ALWAYS_INLINE void outward(const SweepStep& step, Pack* out) const {
    const Links links = links_from(step.ring - 1, step.layer);
    const Pack* source = value(step.first);
    for (const Index node : rings[step.ring - 1].nodes) {
      Pack sent;
      sent.set(*source++);
      const Index end = links.last[node];
      Index k = links.first[node];
      if (links.values == nullptr) {
        for (; k < end; ++k) out[links.slot[links.index[k]]].add(sent);
      } else {
        for (; k < end; ++k) out[links.slot[links.index[k]]].add_scaled(sent, links.value(k));
      }
    }
  }

  // Following a link costs about as much as four words of bits.
  bool bits_are_cheaper(const SweepStep& step) const {
    const SweepStep& source = input_.sweep.steps[step.first];
    return input_.adjacency.has_bits() && source.kind == SweepStep::kLinks && source.ring == 1 &&
           Offset{rings[step.ring].size()} * kWidth *
                   (input_.adjacency.words(input_.sweep.side) + 1) <
               4 * rings.links_from(1);
  }

  // The neighbours that each node of a ring shares with each anchor, and with the partner if any.
  EXCHNET_ALWAYS_INLINE void count_shared(int ring, Pack* out) {
    const Adjacency& adjacency = input_.adjacency;
    const Side side = input_.sweep.side;
    const Offset words = adjacency.words(side);
    anchor_bits_.assign(words * kWidth, 0);
    for (int lane = 0; lane < rings[0].size(); ++lane) {
      const std::uint64_t* own = adjacency.bits(side, rings[0].nodes[lane]);
      const std::uint64_t* other =
          input_.sweep.paired ? adjacency.bits(side, rings.partner()) : own;
      for (Offset word = 0; word < words; ++word) {
        anchor_bits_[word * kWidth + lane] = own[word] & other[word];
      }
    }
    constexpr int kGroup = std::min(kWidth, 8);  // as many counts as stay in registers
    for (const Index node : rings[ring].nodes) {
      const std::uint64_t* bits = adjacency.bits(side, node);
      for (int first = 0; first < kWidth; first += kGroup) {
        std::array<int, kGroup> shared{};
        for (Offset word = 0; word < words; ++word) {
          const std::uint64_t* anchors = &anchor_bits_[word * kWidth + first];
#pragma GCC unroll 8
          for (int k = 0; k < kGroup; ++k)
            shared[k] += __builtin_popcountll(bits[word] & anchors[k]);
        }
#pragma GCC unroll 8
        for (int k = 0; k < kGroup; ++k) out->set(first + k, Number(shared[k]));
      }
      ++out;
    }
  }

  // From the next ring, which holds every neighbour, or from those that are on the same ring.
  template <bool kAcross>
  EXCHNET_ALWAYS_INLINE void gather(const SweepStep& step, Pack* out) const {
    Links links = links_from(step.ring, step.layer);
    if (kAcross) links.slot = rings[step.ring].slot.data();
    const Pack* source = value(step.first);
    for (const Index node : rings[step.ring].nodes) {
      Pack sum;
      const Index end = links.last[node];
      Index k = links.first[node];
      if (links.values == nullptr) {
        for (; k < end; ++k) {
          const Index slot = links.slot[links.index[k]];
          if (!kAcross || slot != kNone) sum.add(source[slot]);
        }
      } else {
        for (; k < end; ++k) {
          const Index slot = links.slot[links.index[k]];
          if (!kAcross || slot != kNone) sum.add_scaled(source[slot], links.value(k));
        }
      }
      (out++)->set(sum);
    }
  }

  EXCHNET_ALWAYS_INLINE void gather_ones(const SweepStep& step, Pack* out) const {
    const Links links = links_from(step.ring, step.layer);
    Pack ones;
    for (int lane = 0; lane < kWidth; ++lane) ones.set(lane, Number(1));
    for (const Index node : rings[step.ring].nodes) {
      Number sum(links.values == nullptr ? links.last[node] - links.first[node] : 0);
      if (links.values != nullptr) {
        for (Index k = links.first[node]; k < links.last[node]; ++k) sum += links.value(k);
      }
      (out++)->set_scaled(ones, sum);
    }
  }

  EXCHNET_ALWAYS_INLINE void total(const SweepStep& step, Pack* out) const {
    const Pack* source = value(step.first);
    const Index size = rings[input_.sweep.steps[step.first].ring].size();
    Pack sum;
    for (Index slot = 0; slot < size; ++slot) sum.add(source[slot]);
    out->set(sum);
  }

  EXCHNET_ALWAYS_INLINE void product(const SweepStep& step, Pack* out, Index size) const {
    const Pack* first = value(step.first);
    const Pack* second = value(step.second);
    const Offset stride = input_.sweep.steps[step.second].ring == 0 ? 0 : 1;
    for (Index slot = 0; slot < size; ++slot) {
      out[slot].set_product(first[slot], second[slot * stride]);
    }
  }

  EXCHNET_ALWAYS_INLINE void weigh(const SweepStep& step, Pack* out, Index size) const {
    const Number* weights = input_.weights[step.second].data();
    const std::vector<Index>& nodes = rings[step.ring].nodes;
    if (step.ring == 0) {
      clear(out, 1);
      for (int lane = 0; lane < rings[0].size(); ++lane) out->set(lane, weights[nodes[lane]]);
      return;
    }
    const Pack* source = value(step.first);
    for (Index slot = 0; slot < size; ++slot) {
      out[slot].set_scaled(source[slot], weights[nodes[slot]]);
    }
  }

  const SweepInput<Number>& input_;
  std::vector<std::vector<Pack>> values_;
  std::vector<std::uint64_t> anchor_bits_;  // by word, then by lane
};

}  // namespace exchnet::ustat
