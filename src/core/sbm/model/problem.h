// What is fitted: sets of nodes, relations between them, and ties among the relations.
//
// A node has one label, and a seat in each relation that holds it: so relations on one set share
// their labels. The relations of one tie share their block means. A single network is one relation
// in a tie of its own, on one set or two.
#pragma once

#include "core/sbm/model/relation.h"

namespace exchnet::sbm {

using Sizes = std::vector<int>;                // the number of blocks of each set
using Labels = std::vector<std::vector<int>>;  // of each set

// How the number of blocks is chosen.
enum class Criterion {
  icl,      // the complete log-likelihood, less a price for each parameter by all the dyads
  evidence  // the variational bound, less a price for each block pair by its share of the links
};

// A node as one relation knows it.
struct Seat {
  int relation;
  int tie;
  int side;
  Index node;
};

struct Seats {
  const Seat* first;
  const Seat* last;

  const Seat* begin() const { return first; }
  const Seat* end() const { return last; }
};

// A side of the relations of a tie.
struct TieSide {
  int tie;
  int side;
};

struct NodeSet {
  Index nodes = 0;
  std::vector<int> known;  // empty, or kUnknown for a free node
  int anchored = 0;        // blocks 0 .. anchored - 1 hold the nodes with known labels

  // Classes of nodes have their own block proportions. They are the sampled nodes and the others,
  // under some designs; or the networks, and `cohorts` then has the size of each.
  int classes = 1;
  std::vector<int> node_class;  // empty if there is one
  std::vector<Index> cohorts;

  std::vector<TieSide> sides;  // where its nodes stand
  std::vector<Seat> seats;
  std::vector<Index> first_seat;  // of each node, and one past the last

  bool is_free(Index node) const { return known.empty() || known[node] == kUnknown; }
  int class_of(Index node) const { return classes > 1 ? node_class[node] : 0; }
  Seats seats_of(Index node) const {
    return {seats.data() + first_seat[node], seats.data() + first_seat[node + 1]};
  }
};

struct Tie {
  std::vector<int> relations;
  std::array<int, 2> set{};    // at each end
  bool own_densities = false;  // each relation adds a number of its own to all the levels

  // Of all its relations together.
  Shape shape;
  PairModel model;
  std::vector<Role> roles;
  Nuisance nuisance;  // where estimates start
  double shared_parameters = 0;

  Blocks blocks(const Sizes& sizes) const { return {sizes[set[0]], sizes[set[1]]}; }
  bool has_closed_form() const { return model.values.by_sums; }
};

// Where a relation stands in a problem.
struct Placement {
  int tie = 0;
  std::array<int, 2> set{};  // at each end

  // Each side's nodes, as their set numbers them. If empty, they are new to the set.
  std::array<std::vector<Index>, 2> members;
};

struct Tying {
  bool own_proportions = false;  // each relation has its own, and may lack a block
  bool own_densities = false;
  Criterion criterion = Criterion::icl;
};

struct Problem {
  // Throws unless the sets and the ties are numbered from 0 on, the relations of a tie are alike,
  // and their nodes are theirs alone.
  Problem(std::vector<Relation> given, std::vector<Placement> places, const Tying& tying);

  // Known labels for one side of a relation.
  void anchor(int relation, int side, const std::vector<int>& known);

  // Brings each tie up to date with its relations.
  void pool();

  int set_count() const { return static_cast<int>(sets.size()); }
  int tie_count() const { return static_cast<int>(ties.size()); }
  int relation_count() const { return static_cast<int>(relations.size()); }
  const Tie& tie_of(int relation) const { return ties[placements[relation].tie]; }
  bool has_closed_form() const;
  std::vector<Nuisance> first_nuisance() const;

  // What a pass over the data visits: the rows and columns of all relations, and their entries.
  Index node_ends() const;
  Offset listed_entries() const;
  Offset dyad_terms() const;

  // The labels of one side of a relation, or of both, as it numbers the nodes.
  std::vector<int> labels_of(int relation, int side, const Labels& labels) const;
  SideLabels labels_of(int relation, const Labels& labels) const;

  // What a criterion takes for all parameters but the block proportions.
  double penalty(const Sizes& sizes, Criterion by) const;

  std::vector<Relation> relations;
  std::vector<Placement> placements;
  std::vector<NodeSet> sets;
  std::vector<Tie> ties;
  Criterion criterion;
};

}  // namespace exchnet::sbm
