#include "core/sbm/model/problem.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "core/base/maths.h"
#include "core/base/memory.h"

namespace exchnet::sbm {
namespace {

// The observed dyads, by whichever list is shorter.
DataLayer mask_layer(const Network& network, const Shape& shape) {
  const Mask& mask = network.mask;
  DataLayer layer;
  if (mask.form == MaskForm::complete || mask.form == MaskForm::nodes) {
    layer.base = mask.form == MaskForm::nodes ? DataLayer::Base::sampled : DataLayer::Base::one;
    return layer;
  }
  if (2 * mask.observed_count() <= mask.dyad_count()) {
    return listed_layer(shape, observed_dyads(network));
  }
  layer = listed_layer(shape, missing_dyads(network));
  layer.base = DataLayer::Base::one;
  layer.sign = -1;
  return layer;
}

DataLayer exposure_layer(const Network& network, const Shape& shape, const DataLayer& seen) {
  const Effort& effort = network.effort;
  if (effort.dyads != nullptr) {
    SparseMatrix exposure(network.rows, network.columns);
    for (Index column = 0; column < network.columns; ++column) {
      network.mask.for_each_in_column(
          column, true, [&](Index row) { exposure.add(row, network.exposure(row, column)); });
      exposure.close_column();
    }
    return listed_layer(shape, std::move(exposure));
  }
  DataLayer layer = seen;
  if (effort.rows != nullptr) layer.scale[0].assign(effort.rows, effort.rows + network.rows);
  if (effort.columns != nullptr) {
    layer.scale[1].assign(effort.columns, effort.columns + network.columns);
  }
  return layer;
}

// The term of a link's log-likelihood that holds no parameter.
double base_measure(const Network& network, const ModelSpec& spec, Index row, Index column,
                    double value) {
  const bool counts = spec.family == Family::poisson || spec.family == Family::negative_binomial;
  if (!counts && (spec.family != Family::binomial || !network.effort.any())) return 0;
  const double factorial = value == 1 ? 0 : log_gamma(value + 1);
  if (!network.effort.any()) return -factorial;
  const double exposure = network.exposure(row, column);
  if (counts && spec.dyad_terms) return -factorial;
  if (counts) return value * std::log(exposure) - factorial;
  return log_gamma(exposure + 1) - log_gamma(exposure - value + 1) - factorial;
}

ValueSummary summarise(const Network& network, const ModelSpec& spec, const SparseMatrix& values,
                       double weight) {
  ValueSummary summary;
  summary.dyads = weight * static_cast<double>(network.mask.observed_count());
  summary.links = weight * values.size();
  summary.least_link = HUGE_VAL;
  std::map<double, double> counts;
  for (Index column = 0; column < values.columns; ++column) {
    for (Index k = values.start[column]; k < values.start[column + 1]; ++k) {
      const double value = values.value[k];
      summary.squares += weight * value * value;
      summary.least_link = std::min(summary.least_link, std::abs(value));
      summary.base += weight * base_measure(network, spec, values.index[k], column, value);
      if (spec.family == Family::hurdle) summary.logs += weight * std::log(value);
      if (spec.family == Family::negative_binomial) counts[value] += weight;
    }
  }
  for (const auto& [value, count] : counts) summary.histogram.push_back({value, count});
  return summary;
}

// The sums over the two classes of partner that a base can hold: the sampled ones, and all.
struct BaseSums {
  double sampled = 0;
  double all = 0;
};

BaseSums base_sums(const Problem& problem, const DataLayer& layer, int end, const double* weights) {
  const double* stop = weights + problem.shape.nodes[end];
  const double all = std::accumulate(weights, stop, 0.0);
  if (layer.base == DataLayer::Base::one) return {all, all};
  return {std::inner_product(weights, stop, problem.sampled[end].begin(), 0.0), all};
}

// In a large network each node's list of partners is a cache miss, so this fetches those of the
// nodes that come after `place`.
void look_ahead(const SparseView& list, const std::vector<Index>& nodes, std::size_t place) {
  constexpr Index kLeastNodes = 50'000;
  if (list.columns < kLeastNodes || place + 12 >= nodes.size()) return;
  __builtin_prefetch(list.start + nodes[place + 12]);
  list.prefetch(nodes[place + 6]);
}

}  // namespace

std::vector<Index> all_nodes(Index count) {
  std::vector<Index> nodes(count);
  std::iota(nodes.begin(), nodes.end(), 0);
  return nodes;
}

DataLayer listed_layer(const Shape& shape, SparseMatrix matrix) {
  if (std::all_of(matrix.value.begin(), matrix.value.end(), [](double x) { return x == 1; })) {
    matrix.value = std::vector<double>();
  }
  DataLayer layer;
  layer.partners[1] = std::make_shared<const SparseMatrix>(std::move(matrix));
  layer.partners[0] = shape.undirected()
                          ? layer.partners[1]
                          : std::make_shared<const SparseMatrix>(transpose(*layer.partners[1]));
  return layer;
}

Problem mask_problem(const Network& network) {
  Problem problem;
  const Shape shape = problem.shape = {network.type, {network.rows, network.columns}};
  for (int end = 0; end < 2; ++end) {
    const int* flags = end == 0 ? network.mask.sampled_rows : network.mask.sampled_columns;
    problem.sampled[end].assign(shape.nodes[end], 1);
    if (network.mask.form == MaskForm::nodes)
      problem.sampled[end].assign(flags, flags + shape.nodes[end]);
  }
  problem.layers[kAll].base = DataLayer::Base::one;
  problem.layers[kExposure] = problem.layers[kSeen] = mask_layer(network, shape);
  return problem;
}

Problem make_problem(const Network& network, const ModelSpec& spec) {
  Problem problem = mask_problem(network);
  const Shape& shape = problem.shape;
  problem.known = spec.known;
  problem.shared_parameters = spec.shared_parameters;
  for (int end = 0; end < 2; ++end) {
    for (const int label : spec.known[shape.side_of(end)]) {
      problem.anchored[end] = std::max(problem.anchored[end], label + 1);
    }
  }

  SparseMatrix values = links(network);
  const auto seen = static_cast<double>(network.mask.observed_count());
  const double mean = std::accumulate(values.value.begin(), values.value.end(), 0.0) / seen;
  if (spec.family == Family::gaussian && !spec.dyad_terms && values.size() == seen) {
    problem.shift = mean;
    for (double& value : values.value) value -= mean;
  }
  PairModel& model = problem.model;
  model.family = spec.family;
  model.design = spec.design;
  model.values = !spec.dyad_terms;
  model.summary = summarise(network, spec, values, shape.pair_weight());
  model.average = {mean - problem.shift, 1, values.size() / seen, 1,
                   static_cast<double>(network.mask.dyad_count()) / seen};

  auto& layers = problem.layers;
  if (spec.family == Family::hurdle) {
    SparseMatrix pattern = values;
    pattern.value.clear();
    layers[kPositive] = listed_layer(shape, std::move(pattern));
  }
  layers[kValue] = listed_layer(shape, std::move(values));
  if (!spec.dyad_terms && network.effort.any()) {
    layers[kExposure] = exposure_layer(network, shape, layers[kSeen]);
    std::vector<double> exposure;
    problem.collect(kExposure, 0, all_nodes(network.rows),
                    std::vector<double>(network.columns, 1.0), exposure);
    model.average[kExposure] = std::accumulate(exposure.begin(), exposure.end(), 0.0) / seen;
  }
  if (spec.family == Family::gaussian) {
    problem.nuisance.dispersion = model.summary.squares / model.summary.dyads;
  }
  return problem;
}

Offset Problem::listed_entries() const {
  Offset entries = 0;
  for (const Role role : model.roles()) {
    if (layers[role].listed()) entries += Offset{layers[role].partners[0]->size()} * shape.ends();
  }
  return entries;
}

double Problem::penalty(const Blocks& blocks) const {
  const double pairs = shape.undirected() ? blocks[0] * (blocks[0] + 1.0) / 2
                                          : static_cast<double>(blocks[0]) * blocks[1];
  const double per_dyad = pairs * (model.family == Family::hurdle ? 2 : 1) + shared_parameters +
                          (model.has_dispersion() ? 1 : 0);
  double total = per_dyad * std::log(model.summary.dyads);
  const double log_all = std::log(model.summary.dyads * model.average[kAll]);
  if (model.design == Design::block_dyad) total += pairs * log_all;
  if (model.design == Design::double_standard) total += std::min(pairs, 2.0) * log_all;
  double nodes = 0;
  for (int side = 0; side < shape.sides(); ++side) {
    const int rates = model.design == Design::block_node ? blocks[side] : 0;
    total += (blocks[side] - 1 + rates) * std::log(shape.nodes[side]);
    nodes += shape.nodes[side];
  }
  if (model.design == Design::degree) total += 2 * std::log(nodes);
  return total / 2;
}

void Problem::spread(Role role, int end, const std::vector<Index>& nodes,
                     const std::vector<double>& in, std::vector<double>& out) const {
  const DataLayer& layer = layers[role];
  const int far = 1 - end;
  reserve_pages(out, shape.nodes[far]);
  out.assign(shape.nodes[far], 0.0);
  BaseSums base;
  for (std::size_t place = 0; place < nodes.size(); ++place) {
    const Index node = nodes[place];
    const double weight = in[place] * layer.scale_of(end, node);
    if (layer.base != DataLayer::Base::zero) {
      const bool full = fills_base(layer, end, node);
      base.all += weight;
      if (full) base.sampled += weight;
      if (shape.one_mode() && (full || fills_base(layer, far, node))) out[node] -= weight;
    }
    if (!layer.listed() || weight == 0) continue;
    const SparseView list = layer.partners[end]->view();
    look_ahead(list, nodes, place);
    const double step = layer.sign * weight;
    for (Index k = list.start[node]; k < list.start[node + 1]; ++k) {
      out[list.index[k]] += list.value == nullptr ? step : step * list.value[k];
    }
  }
  if (layer.base == DataLayer::Base::zero && layer.scale[far].empty()) return;
  for (Index node = 0; node < shape.nodes[far]; ++node) {
    out[node] += fills_base(layer, far, node) ? base.all : base.sampled;
    out[node] *= layer.scale_of(far, node);
  }
}

void Problem::collect(Role role, int end, const std::vector<Index>& nodes,
                      const std::vector<double>& in, std::vector<double>& out) const {
  const DataLayer& layer = layers[role];
  const int far = 1 - end;
  std::vector<double> scaled(layer.scale[far].size());
  for (std::size_t node = 0; node < scaled.size(); ++node) {
    scaled[node] = in[node] * layer.scale[far][node];
  }
  const double* weights = scaled.empty() ? in.data() : scaled.data();
  BaseSums base;
  if (layer.base != DataLayer::Base::zero) base = base_sums(*this, layer, far, weights);
  out.resize(nodes.size());
  for (std::size_t place = 0; place < nodes.size(); ++place) {
    const Index node = nodes[place];
    double sum = 0;
    if (layer.listed()) {
      const SparseView list = layer.partners[end]->view();
      look_ahead(list, nodes, place);
      const auto term = [&](Index k) {
        return weights[list.index[k]] * (list.value == nullptr ? 1 : list.value[k]);
      };
      // Two sums, so that an addition need not wait for the one before.
      double other = 0;
      Index k = list.start[node];
      for (; k + 1 < list.start[node + 1]; k += 2) {
        sum += term(k);
        other += term(k + 1);
      }
      sum = layer.sign * (sum + other + (k < list.start[node + 1] ? term(k) : 0));
    }
    if (layer.base != DataLayer::Base::zero) {
      const bool full = fills_base(layer, end, node);
      sum += full ? base.all : base.sampled;
      if (shape.one_mode() && (full || fills_base(layer, far, node))) sum -= weights[node];
    }
    out[place] = sum * layer.scale_of(end, node);
  }
}

}  // namespace exchnet::sbm
