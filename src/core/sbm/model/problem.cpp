#include "core/sbm/model/problem.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/sbm/model/dyads.h"

namespace exchnet::sbm {
namespace {

void require(bool sound) {
  if (!sound) throw InputError("The fit's networks do not go together. Fit them again.");
}

// What must be the same in the relations of a tie.
auto kind_of(const Relation& relation) {
  const Dyads* dyads = relation.dyads.get();
  return std::tuple(relation.shape.type, relation.model.values.family.index(), relation.shift,
                    dyads != nullptr, dyads != nullptr && dyads->only_links);
}

bool can_be_tied(const Relation& relation) {
  return std::holds_alternative<design::Ignorable>(relation.model.design) &&
         (!relation.dyads || relation.dyads->covariate_count == 0);
}

// Adds a relation to its tie, and its nodes to their sets.
void place(int index, Problem& problem) {
  const Relation& relation = problem.relations[index];
  Placement& placement = problem.placements[index];
  require(placement.tie >= 0 && placement.tie <= problem.tie_count());
  const bool first = placement.tie == problem.tie_count();
  if (first) problem.ties.emplace_back().set = placement.set;
  Tie& tie = problem.ties[placement.tie];
  tie.relations.push_back(index);
  const Relation& leader = problem.relations[tie.relations.front()];
  require(tie.set == placement.set && relation.shape.one_mode() == (tie.set[0] == tie.set[1]));
  require(first ||
          (kind_of(relation) == kind_of(leader) && can_be_tied(relation) && can_be_tied(leader)));
  for (int side = 0; side < relation.shape.sides(); ++side) {
    require(tie.set[side] >= 0 && tie.set[side] <= problem.set_count());
    if (tie.set[side] == problem.set_count()) problem.sets.emplace_back();
    NodeSet& set = problem.sets[tie.set[side]];
    if (first) set.sides.push_back({placement.tie, side});
    std::vector<Index>& members = placement.members[side];
    require(members.empty() || first);
    if (members.empty()) {
      members.resize(relation.shape.nodes[side]);
      std::iota(members.begin(), members.end(), set.nodes);
    }
    require(static_cast<Index>(members.size()) == relation.shape.nodes[side]);
    for (const Index member : members) {
      require(member >= 0 && member < INT32_MAX);
      set.nodes = std::max(set.nodes, member + 1);
    }
    for (Index node = 0; node < relation.shape.nodes[side]; ++node) {
      set.seats.push_back({index, placement.tie, side, node});
    }
  }
}

// Sorts a set's seats by node.
void seat(const Problem& problem, NodeSet& set) {
  const auto member = [&](const Seat& seat) {
    return problem.placements[seat.relation].members[seat.side][seat.node];
  };
  require(static_cast<std::size_t>(set.nodes) <= set.seats.size());
  set.first_seat.assign(Offset{set.nodes} + 1, 0);
  for (const Seat& seat : set.seats) ++set.first_seat[member(seat) + 1];
  require(std::count(set.first_seat.begin(), set.first_seat.end(), 0) == 1);
  std::partial_sum(set.first_seat.begin(), set.first_seat.end(), set.first_seat.begin());
  std::vector<Index> next = set.first_seat;
  std::vector<Seat> sorted(set.seats.size());
  for (const Seat& seat : set.seats) {
    const Index node = member(seat);
    if (next[node] > set.first_seat[node]) {
      const Seat& before = sorted[next[node] - 1];
      require(before.tie != seat.tie && problem.ties[before.tie].relations.size() == 1 &&
              problem.ties[seat.tie].relations.size() == 1);
    }
    sorted[next[node]++] = seat;
  }
  set.seats = std::move(sorted);
}

void classify(const Problem& problem, bool own_proportions, NodeSet& set) {
  const Seat& first = set.seats.front();
  const Relation& relation = problem.relations[first.relation];
  if (own_proportions) {
    set.classes = problem.relation_count();
    set.cohorts.assign(set.classes, 0);
  } else {
    set.classes = problem.relation_count() == 1 ? relation.model.node_classes() : 1;
  }
  for (Index node = 0; set.classes > 1 && node < set.nodes; ++node) {
    const Seat& own = *set.seats_of(node).begin();
    set.node_class.push_back(own_proportions ? own.relation : relation.sampled[own.side][own.node]);
    if (own_proportions) ++set.cohorts[own.relation];
  }
}

double tie_penalty(const Tie& tie, const Blocks& blocks, Criterion by) {
  const Shape& shape = tie.shape;
  const double pairs = shape.undirected() ? blocks[0] * (blocks[0] + 1.0) / 2
                                          : static_cast<double>(blocks[0]) * blocks[1];
  const family::ValueSummary& summary = tie.model.values.summary;
  const double full = std::log(summary.dyads);
  // A pair's mean is known as well as its links allow. The 2 is Akaike's price, which a pair with
  // next to no links must still pay, or noise would buy blocks.
  const double of_pair =
      by == Criterion::icl ? full : std::min(full, 2 + std::log1p(summary.links / pairs));
  const double of_values = tie.model.values.visit(
      [&](auto own) { return pairs * own.kPairParameters * of_pair + own.kDispersed * full; });
  const design::Extent extent{pairs, summary.dyads * summary.average[kAll], shape.sides(), blocks,
                              shape.nodes};
  return (of_values + tie.shared_parameters * full +
          std::visit([&](auto own) { return own.penalty(extent); }, tie.model.design)) /
         2;
}

}  // namespace

Problem::Problem(std::vector<Relation> given, std::vector<Placement> places, const Tying& tying)
    : relations(std::move(given)), placements(std::move(places)), criterion(tying.criterion) {
  require(!relations.empty());
  for (int relation = 0; relation < relation_count(); ++relation) place(relation, *this);
  const bool one_tie = ties.size() == 1 && relations.size() > 1;
  require(one_tie || !(tying.own_proportions || tying.own_densities));
  for (NodeSet& set : sets) {
    seat(*this, set);
    classify(*this, tying.own_proportions, set);
  }
  ties.front().own_densities = tying.own_densities;
  pool();
}

void Problem::anchor(int relation, int side, const std::vector<int>& known) {
  if (known.empty()) return;
  require(tie_of(relation).relations.size() == 1);
  const Placement& placement = placements[relation];
  NodeSet& set = sets[placement.set[side]];
  set.known.resize(set.nodes, kUnknown);
  for (std::size_t node = 0; node < known.size(); ++node) {
    set.known[placement.members[side][node]] = known[node];
    set.anchored = std::max(set.anchored, known[node] + 1);
  }
}

void Problem::pool() {
  for (Tie& tie : ties) {
    const Relation& first = relations[tie.relations.front()];
    tie.shape = first.shape;
    tie.model = first.model;
    tie.roles = tie.model.roles();
    tie.nuisance = first.nuisance;
    tie.shared_parameters = first.shared_parameters;
    family::ValueSummary& summary = tie.model.values.summary;
    for (std::size_t k = 1; k < tie.relations.size(); ++k) {
      const Relation& next = relations[tie.relations[k]];
      const family::ValueSummary& more = next.model.values.summary;
      summary.absorb(more);
      tie.nuisance.dispersion +=
          (next.nuisance.dispersion - tie.nuisance.dispersion) * more.dyads / summary.dyads;
      for (int end = 0; end < 2; ++end) tie.shape.nodes[end] += next.shape.nodes[end];
      tie.shared_parameters += next.shared_parameters + (tie.own_densities ? 1 : 0);
    }
    if (tie.own_densities) tie.model.values.by_sums = false;
  }
}

bool Problem::has_closed_form() const {
  return std::all_of(ties.begin(), ties.end(),
                     [](const Tie& tie) { return tie.has_closed_form(); });
}

std::vector<Nuisance> Problem::first_nuisance() const {
  std::vector<Nuisance> first;
  first.reserve(ties.size());
  for (const Tie& tie : ties) first.push_back(tie.nuisance);
  return first;
}

Index Problem::node_ends() const {
  Index total = 0;
  for (const Tie& tie : ties) total += tie.shape.nodes[0] + tie.shape.nodes[1];
  return total;
}

Offset Problem::listed_entries() const {
  Offset total = 0;
  for (const Relation& relation : relations) total += relation.listed_entries();
  return total;
}

Offset Problem::dyad_terms() const {
  Offset total = 0;
  for (const Relation& relation : relations) total += relation.dyads ? relation.dyads->count : 0;
  return total;
}

std::vector<int> Problem::labels_of(int relation, int side, const Labels& labels) const {
  const std::vector<Index>& members = placements[relation].members[side];
  const std::vector<int>& all = labels[placements[relation].set[side]];
  std::vector<int> own(members.size());
  std::transform(members.begin(), members.end(), own.begin(),
                 [&](Index node) { return all[node]; });
  return own;
}

SideLabels Problem::labels_of(int relation, const Labels& labels) const {
  if (relations[relation].shape.one_mode()) return {labels_of(relation, 0, labels), {}};
  return {labels_of(relation, 0, labels), labels_of(relation, 1, labels)};
}

double Problem::penalty(const Sizes& sizes, Criterion by) const {
  double total = 0;
  for (const Tie& tie : ties) total += tie_penalty(tie, tie.blocks(sizes), by);
  return total;
}

}  // namespace exchnet::sbm
