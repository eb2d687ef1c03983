#include "core/sbm/search/moves.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace exchnet::sbm {
namespace {

// The standardised residuals of one block's nodes, as a matrix that is never formed.
class Residuals {
 public:
  Residuals(const Partition& partition, const Split& split, const std::vector<Index>& nodes,
            Stream& stream)
      : problem_(partition.problem()),
        side_(split.side),
        nodes_(nodes),
        far_labels_(partition.labels()[problem_.shape.side_of(1 - split.side)]) {
    const PairModel& model = problem_.model;
    const PairStatistics& average = model.values.summary.average;
    const double dispersion = partition.nuisance().dispersion;
    // Where blocks can differ in several ratios, each proposal looks at one.
    const std::vector<Ratio> ratios = model.ratios();
    const Ratio ratio = ratios[stream.below(static_cast<Offset>(ratios.size()))];
    top_ = ratio.top;
    bottom_ = ratio.bottom;
    for (int view = 0; view < problem_.shape.views(); ++view) {
      for (int far = 0; far < partition.blocks()[1 - side_]; ++far) {
        const PairStatistics& sums = partition.pairs().at(side_ + view, split.block, far);
        const double mean = sums[bottom_] > 1e-9 ? sums[top_] / sums[bottom_] : 0;
        // The floor keeps a stray link in a nearly empty pair from drawing the whole vector.
        const double typical = average[top_] / average[bottom_];
        const auto variance = [&](double x) {
          if (top_ != kValue) return x * (1 - x);
          return model.values.visit([&](auto own) { return own.variance(x, dispersion); });
        };
        const double floored = std::max(variance(mean), 0.0) + variance(typical) / 4;
        means_[view].push_back(mean);
        weights_[view].push_back(floored > 0 ? 1 / floored : 0);
      }
    }
  }

  // partners = R' u, with each entry over its variance.
  void to_partners(const std::vector<double>& u, NodeValues& partners) {
    for (int view = 0; view < problem_.shape.views(); ++view) {
      std::vector<double>& v = partners[view];
      problem_.scatter(top_, side_ + view, nodes_, u, v);
      problem_.scatter(bottom_, side_ + view, nodes_, u, far_);
      for (std::size_t node = 0; node < v.size(); ++node) {
        const int block = far_labels_[node];
        v[node] = (v[node] - means_[view][block] * far_[node]) * weights_[view][block];
      }
    }
  }

  // u = R partners.
  void to_nodes(const NodeValues& partners, std::vector<double>& u) {
    u.assign(nodes_.size(), 0.0);
    for (int view = 0; view < problem_.shape.views(); ++view) {
      const std::vector<double>& v = partners[view];
      problem_.collect(top_, side_ + view, nodes_, v, own_);
      for (std::size_t place = 0; place < u.size(); ++place) u[place] += own_[place];
      far_.resize(v.size());
      for (std::size_t node = 0; node < v.size(); ++node) {
        far_[node] = v[node] * means_[view][far_labels_[node]];
      }
      problem_.collect(bottom_, side_ + view, nodes_, far_, own_);
      for (std::size_t place = 0; place < u.size(); ++place) u[place] -= own_[place];
    }
  }

  const std::vector<int>& far_labels() const { return far_labels_; }

 private:
  const Problem& problem_;
  int side_;
  const std::vector<Index>& nodes_;
  const std::vector<int>& far_labels_;
  Role top_ = kValue;
  Role bottom_ = kExposure;
  NodeValues means_;
  NodeValues weights_;
  std::vector<double> far_;
  std::vector<double> own_;
};

// Centres and scales, then clips: in a sparse network the vector would otherwise settle on a hub.
void standardise(std::vector<double>& u) {
  const auto count = static_cast<double>(u.size());
  const double mean = std::accumulate(u.begin(), u.end(), 0.0) / count;
  double deviation = 0;
  for (const double x : u) deviation += std::abs(x - mean) / count;
  for (double& x : u) x = deviation > 0 ? std::clamp((x - mean) / deviation, -2.5, 2.5) : 0;
}

// The nodes with a positive value; if that is all or none, a random one.
std::vector<Index> upper_part(const std::vector<Index>& nodes, const std::vector<double>& u,
                              Stream& stream) {
  std::vector<Index> part;
  for (std::size_t place = 0; place < nodes.size(); ++place) {
    if (u[place] > 0) part.push_back(nodes[place]);
  }
  if (!part.empty() && part.size() < nodes.size()) return part;
  return {nodes[stream.below(static_cast<Offset>(nodes.size()))]};
}

// A number for each node, whose sign is its half. `partners` gets the same for the far end.
std::vector<double> find_halves(const Partition& partition, const Split& split,
                                const std::vector<Index>& nodes, NodeValues& partners,
                                Stream& stream, Executor& executor) {
  std::vector<double> u(nodes.size(), 0.0);
  if (split.cut == Cut::known) {
    std::transform(nodes.begin(), nodes.end(), u.begin(),
                   [&](Index node) { return split.halves[node]; });
    return u;
  }
  Residuals residuals(partition, split, nodes, stream);
  if (split.cut == Cut::totals) {
    const Offset blocks = partition.blocks()[1 - split.side];
    const Offset chosen = stream.below(2 * blocks);
    for (const int block : residuals.far_labels()) {
      partners[0].push_back(chosen >= blocks || block == chosen ? 1 : 0);
    }
    partners[1] = partners[0];
    residuals.to_nodes(partners, u);
    return u;
  }
  if (split.cut == Cut::seed) {
    const Offset seed = stream.below(static_cast<Offset>(nodes.size()));
    u[seed] = 1;
    residuals.to_partners(u, partners);
    residuals.to_nodes(partners, u);
    u[seed] = 0;
    u[seed] = *std::max_element(u.begin(), u.end());
    const double threshold = u[seed] * stream.uniform();
    for (double& x : u) x -= threshold;
    return u;
  }
  for (double& x : u) x = stream.uniform() - 0.5;
  // A random start holds 1 / sqrt(nodes) of the leading vector, and each step multiplies that.
  const auto steps =
      split.patience * static_cast<int>(1 + std::log(static_cast<double>(nodes.size())));
  const double aligned = 1 - 0.005 / (split.patience * split.patience);
  for (int step = 0; step < steps; ++step) {
    executor.poll();
    residuals.to_partners(u, partners);
    executor.poll();
    const std::vector<double> before = u;
    residuals.to_nodes(partners, u);
    standardise(u);
    const auto dot = [](const auto& a, const auto& b) {
      return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
    };
    if (dot(u, before) > aligned * std::sqrt(dot(u, u) * dot(before, before))) break;
  }
  return u;
}

// The block of partners whose values vary most.
int likeliest_partner(const Partition& partition, int side, const std::vector<double>& values) {
  std::vector<double> squares(partition.blocks()[side], 0.0);
  for (std::size_t node = 0; node < values.size(); ++node) {
    squares[partition.labels()[side][node]] += values[node] * values[node];
  }
  return static_cast<int>(std::max_element(squares.begin(), squares.end()) - squares.begin());
}

bool can_split(const Partition& partition, int side, int block, const std::vector<Index>& nodes) {
  return !nodes.empty() && partition.size(side, block) > 1;
}

}  // namespace

bool split_block(Partition& partition, const Split& split, bool settle, Stream& stream,
                 Executor& executor) {
  constexpr int kLocalSweeps = 3;
  const Shape& shape = partition.problem().shape;
  const std::vector<Index> nodes = partition.free_members(split.side, split.block);
  if (!can_split(partition, split.side, split.block, nodes)) return false;
  NodeValues partners;
  const std::vector<double> halves =
      find_halves(partition, split, nodes, partners, stream, executor);

  const int far_side = shape.side_of(1 - split.side);
  std::vector<Index> others;
  if (split.cut == Cut::joint) {
    const int block = likeliest_partner(partition, far_side, partners[0]);
    if (!shape.one_mode() || block != split.block) others = partition.free_members(far_side, block);
    if (can_split(partition, far_side, block, others)) {
      std::vector<double> values;
      values.reserve(others.size());
      for (const Index node : others) values.push_back(partners[0][node]);
      partition.split_off(far_side, upper_part(others, values, stream));
    }
  }
  partition.split_off(split.side, upper_part(nodes, halves, stream));
  for (int sweep = 0; settle && sweep < kLocalSweeps; ++sweep) {
    const double gain = partition.improve(split.side, nodes);
    if (gain + (others.empty() ? 0 : partition.improve(far_side, others)) < 0.5) break;
  }
  return true;
}

std::vector<Merge> rank_merges(const Partition& partition, int side) {
  std::vector<Merge> merges;
  const int first_free = std::max(partition.problem().anchored[side], 1);
  for (int second = first_free; second < partition.blocks()[side]; ++second) {
    for (int first = 0; first < second; ++first) {
      merges.push_back({side, first, second, partition.merge_gain(side, first, second)});
    }
  }
  std::stable_sort(merges.begin(), merges.end(),
                   [](const Merge& a, const Merge& b) { return a.gain > b.gain; });
  return merges;
}

}  // namespace exchnet::sbm
