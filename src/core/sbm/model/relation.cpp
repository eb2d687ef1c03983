#include "core/sbm/model/relation.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace exchnet::sbm {
namespace {

// The observed dyads, by whichever list is shorter.
DataLayer mask_layer(const Network& network, const Shape& shape, const NodeOrder& order) {
  const Mask& mask = network.mask;
  DataLayer layer;
  if (mask.form == MaskForm::complete || mask.form == MaskForm::nodes) {
    layer.base = mask.form == MaskForm::nodes ? DataLayer::Base::sampled : DataLayer::Base::one;
    return layer;
  }
  if (2 * mask.observed_count() <= mask.dyad_count()) {
    return listed_layer(shape, order.arrange(observed_dyads(network), shape.undirected()));
  }
  layer = listed_layer(shape, order.arrange(missing_dyads(network), shape.undirected()));
  layer.base = DataLayer::Base::one;
  layer.sign = -1;
  return layer;
}

// Each observed dyad's trials times its effort.
DataLayer exposure_layer(const Network& network, const ModelSpec& spec, const Shape& shape,
                         const DataLayer& seen) {
  const Effort& effort = network.effort;
  if (effort.dyads != nullptr || spec.trials.each != nullptr) {
    SparseMatrix exposure(network.rows, network.columns);
    for (Index column = 0; column < network.columns; ++column) {
      network.mask.for_each_in_column(column, true, [&](Index row) {
        exposure.add(row,
                     spec.trials.of(network.cell(row, column)) * network.exposure(row, column));
      });
      exposure.close_column();
    }
    return listed_layer(shape, spec.order.arrange(std::move(exposure), shape.undirected()));
  }
  DataLayer layer = seen;
  for (int end = 0; end < 2; ++end) {
    const double* given = end == 0 ? effort.rows : effort.columns;
    if (given == nullptr) continue;
    layer.scale[end] = spec.order.arrange(end, std::vector(given, given + shape.nodes[end]));
  }
  if (spec.trials.all != 1) {
    layer.scale[0].resize(network.rows, 1.0);
    for (double& scale : layer.scale[0]) scale *= spec.trials.all;
  }
  return layer;
}

// Sums up the links, and turns their values into the family's statistic, less relation.shift.
template <typename Family>
void summarise(const Network& network, const ModelSpec& spec, SparseMatrix& values,
               Relation& relation) {
  const double weight = relation.shape.pair_weight();
  const auto seen = static_cast<double>(network.mask.observed_count());
  if (Family::kAdditive && !spec.dyad_terms && values.size() == seen) {
    relation.shift =
        spec.shift.value_or(std::accumulate(values.value.begin(), values.value.end(), 0.0) / seen);
  }
  const bool exposed = network.effort.any() && !spec.dyad_terms;
  const bool varied = exposed || spec.trials.each != nullptr;
  family::ValueSummary summary;
  double total = 0;
  for (Index place = 0; place < values.columns; ++place) {
    const Index column = spec.order.node(1, place);
    for (Index k = values.start[place]; k < values.start[place + 1]; ++k) {
      double& value = values.value[k];
      const Index row = varied ? spec.order.node(0, values.index[k]) : 0;
      const double effort = exposed ? network.exposure(row, column) : 1;
      Family::summarise({value, spec.trials.of(network.cell(row, column)), effort}, weight,
                        summary);
      value = Family::statistic(value) - relation.shift;
      total += value;
      summary.squares += weight * value * value;
      summary.least_link = std::min(summary.least_link, std::abs(value));
    }
  }
  summary.dyads = weight * seen;
  summary.links = weight * values.size();
  summary.average = {total / seen, 1, values.size() / seen, 1,
                     static_cast<double>(network.mask.dyad_count()) / seen};
  relation.nuisance.dispersion = Family::first_dispersion(summary);
  if (spec.dyad_terms) summary.squares = 0;
  relation.model.values.summary = std::move(summary);
}

// The sums over the two classes of partner that a base can hold: the sampled ones, and all.
struct BaseSums {
  double sampled = 0;
  double all = 0;
};

BaseSums base_sums(const Relation& relation, const DataLayer& layer, int end,
                   const double* weights) {
  const double* stop = weights + relation.shape.nodes[end];
  const double all = std::accumulate(weights, stop, 0.0);
  if (layer.base == DataLayer::Base::one) return {all, all};
  return {std::inner_product(weights, stop, relation.sampled[end].begin(), 0.0), all};
}

// In a large network each node's list of partners is a cache miss, so this fetches those of the
// nodes that come after `place`.
void look_ahead(const SparseView& list, const std::vector<Index>& nodes, std::size_t place) {
  constexpr Index kLeastNodes = 50'000;
  if (list.columns < kLeastNodes || place + 12 >= nodes.size()) return;
  __builtin_prefetch(list.start + nodes[place + 12]);
  list.prefetch(nodes[place + 6]);
}

// Adds `step` times a column of `list` to `out`. A column names a row once, so four can be read
// before any is written.
void add_column(const SparseView& list, Index column, double step, double* out) {
  const Index* index = list.index;
  const Index stop = list.start[column + 1];
  Index k = list.start[column];
  if (list.value != nullptr) {
    for (; k < stop; ++k) out[index[k]] += step * list.value[k];
    return;
  }
  for (; k + 3 < stop; k += 4) {
    const std::array sums{out[index[k]], out[index[k + 1]], out[index[k + 2]], out[index[k + 3]]};
    out[index[k]] = sums[0] + step;
    out[index[k + 1]] = sums[1] + step;
    out[index[k + 2]] = sums[2] + step;
    out[index[k + 3]] = sums[3] + step;
  }
  for (; k < stop; ++k) out[index[k]] += step;
}

// The sum over a column of `list` of its entries times their rows' `weights`.
double column_dot(const SparseView& list, Index column, const double* weights) {
  // Four sums, so that an addition need not wait for the one before.
  const auto total = [&](const auto& term) {
    const Index stop = list.start[column + 1];
    std::array<double, 4> sums{};
    Index k = list.start[column];
    for (; k + 3 < stop; k += 4) {
      sums = {sums[0] + term(k), sums[1] + term(k + 1), sums[2] + term(k + 2),
              sums[3] + term(k + 3)};
    }
    for (; k < stop; ++k) sums[0] += term(k);
    return (sums[0] + sums[1]) + (sums[2] + sums[3]);
  };
  if (list.value == nullptr) return total([&](Index k) { return weights[list.index[k]]; });
  return total([&](Index k) { return weights[list.index[k]] * list.value[k]; });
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

Relation mask_relation(const Network& network, const NodeOrder& order) {
  Relation relation;
  const Shape shape = relation.shape = {network.type, {network.rows, network.columns}};
  for (int end = 0; end < 2; ++end) {
    const int* flags = end == 0 ? network.mask.sampled_rows : network.mask.sampled_columns;
    relation.sampled[end].assign(shape.nodes[end], 1);
    if (network.mask.form == MaskForm::nodes) {
      relation.sampled[end] =
          order.arrange(end, std::vector<char>(flags, flags + shape.nodes[end]));
    }
  }
  relation.layers[kAll].base = DataLayer::Base::one;
  relation.layers[kExposure] = relation.layers[kSeen] = mask_layer(network, shape, order);
  return relation;
}

Relation make_relation(const Network& network, const ModelSpec& spec) {
  Relation relation = mask_relation(network, spec.order);
  const Shape& shape = relation.shape;
  relation.shared_parameters = spec.shared_parameters;

  PairModel& model = relation.model = {{spec.family, {}, !spec.dyad_terms}, spec.design};
  SparseMatrix values = spec.order.arrange(links(network), shape.undirected());
  model.values.visit([&](auto own) { summarise<decltype(own)>(network, spec, values, relation); });

  auto& layers = relation.layers;
  const std::vector<Role> roles = model.roles();
  if (std::count(roles.begin(), roles.end(), kPositive) > 0) {
    SparseMatrix pattern = values;
    pattern.value.clear();
    layers[kPositive] = listed_layer(shape, std::move(pattern));
  }
  layers[kValue] = listed_layer(shape, std::move(values));
  const bool unit_trials = spec.trials.all == 1 && spec.trials.each == nullptr;
  if (!spec.dyad_terms && (network.effort.any() || !unit_trials)) {
    layers[kExposure] = exposure_layer(network, spec, shape, layers[kSeen]);
    std::vector<double> exposure;
    relation.collect(kExposure, 0, all_nodes(network.rows),
                     std::vector<double>(network.columns, 1.0), exposure);
    model.values.summary.average[kExposure] =
        std::accumulate(exposure.begin(), exposure.end(), 0.0) /
        static_cast<double>(network.mask.observed_count());
  }
  return relation;
}

Offset Relation::listed_entries() const {
  Offset entries = 0;
  for (const Role role : model.roles()) {
    if (layers[role].listed()) entries += Offset{layers[role].partners[0]->size()} * shape.ends();
  }
  return entries;
}

void Relation::scatter(Role role, int end, const std::vector<Index>& nodes,
                       const std::vector<double>& in, std::vector<double>& out) const {
  const DataLayer& layer = layers[role];
  const int far = 1 - end;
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
    add_column(list, node, layer.sign * weight, out.data());
  }
  if (layer.base == DataLayer::Base::zero && layer.scale[far].empty()) return;
  for (Index node = 0; node < shape.nodes[far]; ++node) {
    out[node] += fills_base(layer, far, node) ? base.all : base.sampled;
    out[node] *= layer.scale_of(far, node);
  }
}

void Relation::collect(Role role, int end, const std::vector<Index>& nodes,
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
      sum = layer.sign * column_dot(list, node, weights);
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
