// The stand-in on which the search runs when a model has dyad terms.
#include <numeric>

#include "core/sbm/model/dyads.h"

namespace exchnet::sbm {
namespace {

DataLayer layer_of(const Shape& shape, const Dyads& dyads, const std::vector<double>& entries) {
  const SparseMatrix& list = dyads.incident[shape.opposite(0)];
  SparseMatrix matrix(shape.nodes[0], shape.nodes[1]);
  for (Index column = 0; column < shape.nodes[1]; ++column) {
    for (Index k = list.start[column]; k < list.start[column + 1]; ++k) {
      const double entry = entries[static_cast<Index>(list.value[k])];
      if (entry != 0) matrix.add(list.index[k], entry);
    }
    matrix.close_column();
  }
  return listed_layer(shape, std::move(matrix));
}

}  // namespace

// Each dyad gets a value and an exposure with which the plain family has the same score. Unless
// those depend on the level, the two likelihoods then agree at any labels.
void DyadLevels::linearise(Relation& working) const {
  const Shape& shape = relation_.shape;
  const SideLabels labels = memberships_.likeliest();
  const double factor = bounded_exp(density_);
  std::vector<double> values(dyads_.count);
  std::vector<double> exposures(dyads_.count);
  for (Index dyad = 0; dyad < dyads_.count; ++dyad) {
    const int q = labels[0][dyads_.node[0][dyad]];
    const int l = labels[shape.side_of(1)][dyads_.node[1][dyad]];
    const double rate = rates_[0][Offset{l} * padded(memberships_.blocks()[0]) + q];
    const family::Tangent at{rate / factor, offsets_[dyad] + density_, scales_[dyad] * factor,
                             dispersion_};
    const family::Contribution added =
        relation_.model.values.visit([&](auto own) { return own.linearise(dyads_[dyad], at); });
    // With only the links, the stand-in is the Poisson of the events that each is expected to hold.
    const double events = rate * scales_[dyad];
    values[dyad] = dyads_.only_links
                       ? std::max(events / family::chance_of_any(events + family::kNone), 1.0)
                       : added.top;
    exposures[dyad] = added.bottom;
  }
  working.dyads.reset();
  working.layers[kValue] = layer_of(shape, dyads_, values);
  family::ValueSummary& summary = working.model.values.summary;
  summary.average[kValue] = std::accumulate(values.begin(), values.end(), 0.0) / summary.dyads;
  if (dyads_.only_links) {
    working.model.values.family = family::Poisson();
    if (density_ != 0) {
      working.lens = Lens{kExposure, 1, factor, 0};
      summary.average[kExposure] *= factor;
    }
  } else {
    working.layers[kExposure] = layer_of(shape, dyads_, exposures);
    summary.average[kExposure] =
        std::accumulate(exposures.begin(), exposures.end(), 0.0) / summary.dyads;
  }
  for (const double value : values) {
    if (value > 0) summary.least_link = std::min(summary.least_link, value);
  }
}

}  // namespace exchnet::sbm
