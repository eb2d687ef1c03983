// One network and its law, in the form that the search and the EM read.
//
// A dyad has two ends, 0 (its row) and 1 (its column). Nodes come in sides: two in a bipartite
// network, where side and end are the same thing, and one otherwise. An undirected network uses
// end 0 alone, and holds each dyad twice. Nodes are numbered by their place in a NodeOrder.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "core/network/network.h"
#include "core/sbm/model/order.h"
#include "core/sbm/model/pair_model.h"

namespace exchnet::sbm {

using Blocks = std::array<int, 2>;                   // at each end
using SideLabels = std::array<std::vector<int>, 2>;  // of each side
using NodeValues = std::array<std::vector<double>, 2>;
constexpr int kUnknown = -1;

struct Shape {
  NetworkType type = NetworkType::bipartite;
  std::array<Index, 2> nodes{};

  bool one_mode() const { return type != NetworkType::bipartite; }
  bool undirected() const { return type == NetworkType::undirected; }
  int sides() const { return one_mode() ? 1 : 2; }
  int ends() const { return undirected() ? 1 : 2; }
  int side_of(int end) const { return one_mode() ? 0 : end; }
  int opposite(int end) const { return undirected() ? 0 : 1 - end; }

  // A node of `side` stands at the ends side .. side + views() - 1.
  int views() const { return type == NetworkType::directed ? 2 : 1; }

  // What an ordered pair of nodes or blocks counts for.
  double pair_weight() const { return undirected() ? 0.5 : 1; }
};

// A number for each dyad: scale[0][i] * scale[1][j] * (base + sign * entry of the list).
// The base lets a nearly full matrix be held by its exceptions.
struct DataLayer {
  enum class Base { zero, one, sampled };  // sampled: 1 if either end is
  Base base = Base::zero;
  double sign = 1;
  std::array<std::shared_ptr<const SparseMatrix>, 2> partners;  // a column for each node of an end
  NodeValues scale;                                             // empty for 1

  bool listed() const { return partners[0] != nullptr; }
  double scale_of(int end, Index node) const { return scale[end].empty() ? 1 : scale[end][node]; }
};

// The number of trials of every dyad, or of each.
struct Trials {
  double all = 1;
  const double* each = nullptr;  // column-major

  double of(Offset cell) const { return each == nullptr ? all : each[cell]; }
};

struct ModelSpec {
  family::Family family;
  design::Design design;
  NodeOrder order;
  Trials trials;
  bool dyad_terms = false;       // the layers then ignore effort and trials
  double shared_parameters = 0;  // covariate effects and node effects, for the penalty
  std::optional<double> shift;   // Relation::shift, where other networks must have the same
};

// A linear map on a node's sums, after which they read as if the network had the density of the
// others that share its means. `count` is the sum that the values are a mean over.
struct Lens {
  Role count = kExposure;
  double on_value = 1;
  double on_count = 1;
  double offset = 0;  // added to the values for each unit of the count

  // The network's own mean, from one that is seen through the lens.
  double restore(double mean) const { return (on_count * mean - offset) / on_value; }
};

struct Dyads;

struct Relation {
  Shape shape;
  PairModel model;
  std::array<DataLayer, kRoles> layers;
  std::array<std::vector<char>, 2> sampled;  // at each end, under a mask of sampled nodes
  std::shared_ptr<const Dyads> dyads;        // null unless each dyad has a term of its own
  std::optional<Lens> lens;                  // only in a stand-in for the search
  double shift = 0;  // taken from additive values, so that their squares do not cancel
  double shared_parameters = 0;
  Nuisance nuisance;  // where estimates start

  // Whether a node's dyads at `end` are all in the base of a layer.
  bool fills_base(const DataLayer& layer, int end, Index node) const {
    return layer.base == DataLayer::Base::one || sampled[end][node] != 0;
  }

  Offset listed_entries() const;

  // The product of a layer with a vector over the nodes of `end`, which is 0 outside `nodes`.
  // `out` is over the opposite end.
  void scatter(Role role, int end, const std::vector<Index>& nodes, const std::vector<double>& in,
               std::vector<double>& out) const;

  // The transpose of scatter().
  void collect(Role role, int end, const std::vector<Index>& nodes, const std::vector<double>& in,
               std::vector<double>& out) const;
};

// Only the shape and the layers that the mask decides.
Relation mask_relation(const Network& network, const NodeOrder& order);

Relation make_relation(const Network& network, const ModelSpec& spec);

// A matrix with a row for each row of the network, as a layer.
DataLayer listed_layer(const Shape& shape, SparseMatrix matrix);

std::vector<Index> all_nodes(Index count);

}  // namespace exchnet::sbm
