// What was recorded at a site, unit by unit, and the parts of it that a resample keeps.
#pragma once

#include <array>
#include <functional>
#include <vector>

#include "core/base/random.h"
#include "core/network/network.h"

namespace exchnet::index {

// An entry is what one sampling unit saw of one link. A bare matrix is a single unit.
struct Survey {
  NetworkType type;
  SparseMatrix links;            // an undirected one once, above the diagonal
  SparseMatrix unobserved;       // has no columns if every dyad was observed
  std::vector<double> exposure;  // of each link; empty if all had the same
  std::vector<Index> first;      // unit u has the entries first[u] .. first[u + 1] - 1
  std::vector<Index> link;       // of each entry
  std::vector<double> value;     // of each entry
  bool has_units = false;

  explicit Survey(SparseMatrix summed, NetworkType own_type = NetworkType::bipartite);

  // Entries come in order of unit, and everything is numbered from 1. Throws unless each is a link.
  void set_units(Index count, const std::vector<Index>& units, const std::vector<Index>& rows,
                 const std::vector<Index>& columns, const std::vector<double>& values);

  bool is_one_mode() const { return type != NetworkType::bipartite; }
  Index units() const { return static_cast<Index>(first.size()) - 1; }
};

struct Subsample {
  const Survey* survey;
  std::vector<double> value;  // of each entry; 0 if it was left out
  std::vector<Index> units;   // those that are kept, with or without links
  double share = 1;           // of the survey's effort

  explicit Subsample(const Survey& whole);

  std::vector<double> link_values() const;
};

// Several numbers, the same count for every subsample; NaN where one does not exist. It may be
// called from several threads at once.
using Statistic = std::function<std::vector<double>(const Subsample&, Stream&)>;

// The rows or the columns of a web.
struct Guild {
  SparseMatrix partners;    // a column for each node
  std::vector<Index> node;  // its number in the survey
  std::vector<double> total;

  Index size() const { return static_cast<Index>(node.size()); }
  Index degree(Index member) const { return partners.start[member + 1] - partners.start[member]; }

  // Calls visit(partner, value) for each of a node's links, in order.
  template <typename Visit>
  void for_each_link(Index member, const Visit& visit) const {
    for (Index k = partners.start[member]; k < partners.start[member + 1]; ++k) {
      visit(partners.index[k], partners.value[k]);
    }
  }
};

// A subsample's summed matrix, as rates, without the nodes that have no link. The guilds of a
// one-mode web are the same nodes, with their links out and in; an undirected link goes both ways.
struct Web {
  std::array<Guild, 2> guild;  // rows, then columns
  double total = 0;
  double dyads = 0;   // those that were observed
  bool whole = true;  // whether the values are counts

  explicit Web(const Subsample& subsample);

  Index links() const { return guild[0].partners.size(); }
};

// The sum of two matrices of one shape.
SparseMatrix add(const SparseMatrix& first, const SparseMatrix& second);

}  // namespace exchnet::index
