// Sweeps: the sums over all anchors that give the patterns with a cycle.
#pragma once

#include <algorithm>
#include <atomic>
#include <memory>
#include <vector>

#include "core/ustat/run/block.h"
#include "core/ustat/run/link_values.h"

namespace exchnet::ustat {

// The expected number of times that a sweep's steps follow a link, with `lanes` anchors a block.
double sweep_work(const Adjacency& adjacency, const Sweep& sweep, const std::vector<int>& steps,
                  int lanes);

// More would take much longer than ten minutes.
constexpr double kMostWork = 5e11;

// Throws LimitError for work past that.
void check_sweep_work(double work);

// The number of chunks for some work. Each has its own `sums` numbers, so that the threads do not
// decide the order of the additions.
inline Index private_sums(double work, double sums) {
  const double affordable = std::max(2.0, std::min(2e7, work / 4) / sums);
  return static_cast<Index>(std::clamp(std::min(work / 2e4, affordable), 1.0, 16.0));
}

// The linked nodes of a side, in order of their two largest neighbours. Anchors that share their
// hubs reach much the same nodes, so a block of them wastes few lanes.
std::vector<Index> anchor_order(const Adjacency& adjacency, Side side);

// The steps of a sweep that `targets` need, in order.
std::vector<int> steps_behind(const Sweep& sweep, const std::vector<int>& targets);

template <typename Number>
class SweepRunner {
 public:
  // `targets` are steps of the sweep.
  SweepRunner(const Adjacency& adjacency, const LayerTable& table, const Sweep& sweep,
              const StepValues<Number>& weights, std::vector<int> targets)
      : input_{adjacency, sweep, weights, steps_behind(sweep, targets)},
        targets_(std::move(targets)),
        order_(anchor_order(adjacency, sweep.side)),
        symmetric_(sweep.paired) {
    for (auto& layers : input_.layers) layers.resize(table.size());
    // By all the steps, so that every run of the sweep leaves out the same.
    for (int place = 0; place < sweep.steps.size(); ++place) {
      const SweepStep& step = sweep.steps[place];
      if (step.kind == SweepStep::kLinks && step.layer != step.partner_layer) symmetric_ = false;
    }
    for (const int place : input_.steps) {
      const SweepStep& step = sweep.steps[place];
      input_.outermost = std::max(input_.outermost, step.ring);
      prepare_layer(table, sweep.ring_side(step.listing_ring()), step.layer);
      prepare_layer(table, sweep.side, step.partner_layer);
    }
  }

  // For each target, its sum over the anchors, by node.
  StepValues<Number> run(Executor& executor) const {
    const Cells& lists = input_.adjacency.of(input_.sweep.side);
    const double sums = static_cast<double>(targets_.size()) * (lists.rows + lists.columns);
    const double work = sweep_work(input_.adjacency, input_.sweep, input_.steps, kWidth);
    const Index chunks = private_sums(work, sums);
    const auto anchors = static_cast<Offset>(order_.size());
    const Index stride = input_.sweep.paired ? 1 : kWidth;
    std::vector<StepValues<Number>> parts(chunks, empty_sums());
    std::vector<std::unique_ptr<Block<Number>>> blocks(executor.threads());
    std::atomic<Offset> done{0};
    executor.for_each(chunks, [&](std::size_t chunk, int worker) {
      if (!blocks[worker]) blocks[worker] = std::make_unique<Block<Number>>(input_);
      for (Offset first = static_cast<Offset>(chunk) * stride; first < anchors;
           first += Offset{chunks} * stride) {
        run_from(static_cast<Index>(first), *blocks[worker], parts[chunk], executor);
        executor.progress(label(), static_cast<double>(done += stride) / (anchors + stride));
      }
    });
    for (Index chunk = 1; chunk < chunks; ++chunk) {
      for (std::size_t k = 0; k < targets_.size(); ++k) add_to(parts[0][k], parts[chunk][k]);
    }
    return std::move(parts[0]);
  }

 private:
  using Pack = Lanes<Number>;
  static constexpr int kWidth = Pack::kWidth;

  const char* label() const {
    if (input_.sweep.paired) return "Counting cycles through pairs";
    return input_.sweep.side == kRows ? "Counting cycles by row" : "Counting cycles by column";
  }

  void prepare_layer(const LayerTable& table, Side side, LayerId layer) {
    const Cells& lists = input_.adjacency.of(side);
    const Number*& values = input_.layers[side][layer];
    if (lists.one_mode() && values == nullptr) values = input_.layers[opposite(side)][layer];
    if (values == nullptr) values = link_values_.make(lists, table.factors(layer));
  }

  StepValues<Number> empty_sums() const {
    StepValues<Number> sums;
    for (const int target : targets_) {
      const Side side = input_.sweep.ring_side(input_.sweep.steps[target].ring);
      sums.emplace_back(input_.adjacency.of(side).columns);
    }
    return sums;
  }

  // Runs the block of anchors that starts at `first`, or all the anchors with `first` as partner.
  void run_from(Index first, Block<Number>& block, StepValues<Number>& sums,
                Executor& executor) const {
    const auto from = order_.begin() + first;
    const std::vector<Index> anchors =
        input_.sweep.paired ? block.rings.set_partner(*from, symmetric_)
                            : std::vector<Index>(from, from + std::min<std::ptrdiff_t>(
                                                                  kWidth, order_.end() - from));
    for (std::size_t k = 0; k < anchors.size(); k += kWidth) {
      const auto count = static_cast<int>(std::min<std::size_t>(kWidth, anchors.size() - k));
      block.rings.set_anchors(&anchors[k], count);
      block.compute(executor);
      with_best_instructions(executor.vectorised(),
                             [&]() EXCHNET_INLINE_LAMBDA { collect(block, order_[first], sums); });
      if (k > 0) executor.poll();
    }
  }

  // In a symmetric sweep, an anchor that is not its own partner stands for both orders of the pair.
  EXCHNET_ALWAYS_INLINE void collect(const Block<Number>& block, Index partner,
                                     StepValues<Number>& sums) const {
    const std::vector<Index>& anchors = block.rings[0].nodes;
    const auto mirrored = [&](int lane) { return symmetric_ && anchors[lane] != partner; };
    const int lanes = block.rings[0].size();
    Pack orders;
    for (int lane = 0; lane < lanes; ++lane) orders.set(lane, Number(mirrored(lane) ? 2 : 1));
    for (std::size_t k = 0; k < targets_.size(); ++k) {
      const int ring = input_.sweep.steps[targets_[k]].ring;
      const Pack* value = block.value(targets_[k]);
      Number* sum = sums[k].data();
      if (ring == 0) {
        for (int lane = 0; lane < lanes; ++lane) {
          sum[anchors[lane]] += value->get(lane);
          if (mirrored(lane)) sum[partner] += value->get(lane);
        }
        continue;
      }
      for (const Index node : block.rings[ring].nodes) {
        Pack counted;
        counted.set_product(*value++, orders);
        sum[node] += counted.sum();
      }
    }
  }

  SweepInput<Number> input_;
  std::vector<int> targets_;
  std::vector<Index> order_;
  bool symmetric_;
  LinkValues<Number> link_values_;
};

}  // namespace exchnet::ustat
