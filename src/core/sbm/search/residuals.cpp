#include "core/sbm/search/residuals.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace exchnet::sbm {
namespace {

void standardise_run(double* first, double* last) {
  const auto count = static_cast<double>(last - first);
  const double mean = std::accumulate(first, last, 0.0) / count;
  double deviation = 0;
  for (const double* x = first; x < last; ++x) deviation += std::abs(*x - mean);
  const double scale = deviation > 0 ? count / deviation : 0;
  for (double* x = first; x < last; ++x) *x = std::clamp((*x - mean) * scale, -2.5, 2.5);
}

}  // namespace

Residuals::Residuals(const Partition& partition, int set, int block,
                     const std::vector<Index>& nodes, Stream& stream)
    : partition_(partition),
      problem_(partition.problem()),
      set_(set),
      count_(nodes.size()),
      pairs_(problem_.ties.size()),
      parts_(problem_.relations.size()) {
  for (const TieSide& at : problem_.sets[set].sides) read_pairs(at, block, stream);
  for (Index place = 0; place < static_cast<Index>(count_); ++place) {
    for (const Seat& seat : problem_.sets[set].seats_of(nodes[place])) {
      Part& part = parts_[seat.relation];
      if (part.nodes.empty()) {
        part.relation = seat.relation;
        part.side = seat.side;
        part.nodes.reserve(count_ / parts_.size());
        part.places.reserve(count_ / parts_.size());
      }
      part.nodes.push_back(seat.node);
      part.places.push_back(place);
    }
  }
  const auto is_empty = [](const Part& part) { return part.nodes.empty(); };
  parts_.erase(std::remove_if(parts_.begin(), parts_.end(), is_empty), parts_.end());
  for (Part& part : parts_) complete(part);
}

void Residuals::read_pairs(const TieSide& at, int block, Stream& stream) {
  const Tie& tie = problem_.ties[at.tie];
  const PairFits& fits = partition_.pairs(at.tie);
  Pairs& pairs = pairs_[at.tie];
  // Where blocks can differ in several ratios, each proposal looks at one.
  const std::vector<Ratio> ratios = tie.model.ratios();
  const Ratio ratio = pairs.ratio = ratios[stream.below(static_cast<Offset>(ratios.size()))];
  const auto variance = [&](double x) {
    if (ratio.top != kValue) return x * (1 - x);
    return tie.model.values.visit(
        [&](auto own) { return own.variance(x, fits.nuisance().dispersion); });
  };
  // The floor keeps a stray link in a nearly empty pair from drawing the whole vector.
  const PairStatistics& average = tie.model.values.summary.average;
  const double floor = variance(average[ratio.top] / average[ratio.bottom]) / 4;
  for (int view = 0; view < tie.shape.views(); ++view) {
    for (int far = 0; far < fits.blocks()[1 - at.side]; ++far) {
      const PairStatistics& sums = fits.sums().at(at.side + view, block, far);
      const double mean = sums[ratio.bottom] > 1e-9 ? sums[ratio.top] / sums[ratio.bottom] : 0;
      const double floored = std::max(variance(mean), 0.0) + floor;
      pairs.means[view].push_back(mean);
      pairs.weights[view].push_back(floored > 0 ? 1 / floored : 0);
    }
  }
}

void Residuals::complete(Part& part) const {
  const Relation& relation = problem_.relations[part.relation];
  part.far_labels =
      problem_.labels_of(part.relation, relation.shape.side_of(1 - part.side), partition_.labels());
  part.means = pairs_of(part).means;
  if (!relation.lens || pairs_of(part).ratio.top != kValue) return;
  for (std::vector<double>& means : part.means) {
    for (double& mean : means) mean = relation.lens->restore(mean);
  }
}

void Residuals::to_partners(const std::vector<double>& u) {
  for (Part& part : parts_) {
    const Relation& relation = problem_.relations[part.relation];
    const Pairs& pairs = pairs_of(part);
    own_.resize(part.places.size());
    for (std::size_t k = 0; k < own_.size(); ++k) own_[k] = u[part.places[k]];
    for (int view = 0; view < relation.shape.views(); ++view) {
      std::vector<double>& v = part.partners[view];
      relation.scatter(pairs.ratio.top, part.side + view, part.nodes, own_, v);
      relation.scatter(pairs.ratio.bottom, part.side + view, part.nodes, own_, far_);
      for (std::size_t node = 0; node < v.size(); ++node) {
        const int block = part.far_labels[node];
        v[node] = (v[node] - part.means[view][block] * far_[node]) * pairs.weights[view][block];
      }
    }
  }
}

void Residuals::choose_partners(Stream& stream) {
  for (const TieSide& at : problem_.sets[set_].sides) {
    Pairs& pairs = pairs_[at.tie];
    pairs.chosen = stream.below(2 * static_cast<Offset>(pairs.means[0].size()));
  }
  for (Part& part : parts_) {
    const Offset chosen = pairs_of(part).chosen;
    const bool all = chosen >= static_cast<Offset>(part.means[0].size());
    part.partners[0].resize(part.far_labels.size());
    std::transform(part.far_labels.begin(), part.far_labels.end(), part.partners[0].begin(),
                   [&](int block) { return all || block == chosen ? 1 : 0; });
    part.partners[1] = part.partners[0];
  }
}

void Residuals::to_nodes(std::vector<double>& u) {
  u.assign(count_, 0.0);
  for (const Part& part : parts_) {
    const Relation& relation = problem_.relations[part.relation];
    const Ratio ratio = pairs_of(part).ratio;
    for (int view = 0; view < relation.shape.views(); ++view) {
      const std::vector<double>& v = part.partners[view];
      relation.collect(ratio.top, part.side + view, part.nodes, v, own_);
      for (std::size_t k = 0; k < own_.size(); ++k) u[part.places[k]] += own_[k];
      far_.resize(v.size());
      for (std::size_t node = 0; node < v.size(); ++node) {
        far_[node] = v[node] * part.means[view][part.far_labels[node]];
      }
      relation.collect(ratio.bottom, part.side + view, part.nodes, far_, own_);
      for (std::size_t k = 0; k < own_.size(); ++k) u[part.places[k]] -= own_[k];
    }
  }
}

void Residuals::standardise(std::vector<double>& u) const {
  if (problem_.sets[set_].sides.size() > 1) {
    standardise_run(u.data(), u.data() + u.size());
    return;
  }
  // The networks of one tie follow one another in their set.
  double* first = u.data();
  for (const Part& part : parts_) {
    standardise_run(first, first + part.places.size());
    first += part.places.size();
  }
}

PartnerBlock Residuals::likeliest_partner() const {
  std::vector<double> squares;
  PartnerBlock best;
  double most = -1;
  for (const TieSide& at : problem_.sets[set_].sides) {
    const Tie& tie = problem_.ties[at.tie];
    const int far_side = tie.shape.side_of(1 - at.side);
    PartnerBlock found{tie.set[far_side], 0, {}};
    found.values.assign(problem_.sets[found.set].nodes, 0.0);
    squares.assign(partition_.blocks()[found.set], 0.0);
    for (const Part& part : parts_) {
      const Placement& placement = problem_.placements[part.relation];
      if (placement.tie != at.tie) continue;
      for (std::size_t node = 0; node < part.partners[0].size(); ++node) {
        const double value = part.partners[0][node];
        found.values[placement.members[far_side][node]] = value;
        squares[part.far_labels[node]] += value * value;
      }
    }
    const auto top = std::max_element(squares.begin(), squares.end());
    found.block = static_cast<int>(top - squares.begin());
    if (*top > most) best = std::move(found);
    most = std::max(most, *top);
  }
  return best;
}

}  // namespace exchnet::sbm
