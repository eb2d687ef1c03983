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

// Each dyad gets a value and an exposure with which the plain family has the same score. For
// all but the binomial and negative binomial, the two likelihoods then agree at any labels.
Problem DyadModel::linearised() const {
  const Shape& shape = problem_.shape;
  const Family family = problem_.model.family;
  const Labels labels = memberships_.likeliest();
  const double size = parameters_.nuisance.dispersion;
  std::vector<double> values = dyads_.value;
  std::vector<double> exposures = scales_;
  for (Index dyad = 0; dyad < dyads_.count; ++dyad) {
    const int q = labels[0][dyads_.node[0][dyad]];
    const int l = labels[shape.side_of(1)][dyads_.node[1][dyad]];
    const double rate = rates_[0][Offset{l} * padded(memberships_.blocks()[0]) + q];
    const double scale = scales_[dyad];
    if (family == Family::binomial) {
      exposures[dyad] *= dyads_.trials[dyad] * (1 + rate) / (1 + rate * scale);
    } else if (family == Family::negative_binomial) {
      const double weight = (size + rate) / (size + rate * scale);
      values[dyad] *= weight;
      exposures[dyad] *= weight;
    } else if (family == Family::gaussian) {
      const double effort = dyads_.effort[dyad];
      values[dyad] = effort * (values[dyad] - effort * offsets_[dyad]);
      exposures[dyad] = effort * effort;
    } else if (family != Family::poisson) {
      values[dyad] /= scale;
      exposures[dyad] = 1;
    }
  }
  Problem working = problem_;
  working.nuisance = parameters_.nuisance;
  working.layers[kValue] = layer_of(shape, dyads_, values);
  working.layers[kExposure] = layer_of(shape, dyads_, exposures);
  PairModel& model = working.model;
  model.values = model.working = true;
  model.average[kValue] = std::accumulate(values.begin(), values.end(), 0.0) / dyads_.count;
  model.average[kExposure] =
      std::accumulate(exposures.begin(), exposures.end(), 0.0) / dyads_.count;
  for (const double value : values) {
    if (value > 0) model.summary.least_link = std::min(model.summary.least_link, value);
  }
  return working;
}

}  // namespace exchnet::sbm
