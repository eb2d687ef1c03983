#include "bind_sbm_problem.h"

#include <algorithm>

#include "core/sbm/model/dyads.h"

namespace exchnet::bind {
namespace {

using namespace sbm;

Trials read_trials(SEXP given, const Network& network) {
  if (Rf_isMatrix(given)) return {1, read_numbers(given, Offset{network.rows} * network.columns)};
  return {Rf_isNull(given) ? 1 : Rcpp::as<double>(given)};
}

// R counts blocks from 1, and an unknown one is NA.
SideLabels read_labels(const Rcpp::List& given, const Shape& shape, const NodeOrder& order) {
  SideLabels labels;
  for (int side = 0; side < shape.sides(); ++side) {
    if (Rf_isNull(given[kSides[side]])) continue;
    labels[side] = Rcpp::as<std::vector<int>>(given[kSides[side]]);
    bool sound = labels[side].size() == static_cast<std::size_t>(shape.nodes[side]);
    for (int& label : labels[side]) {
      sound = sound && (label == NA_INTEGER || (label >= 1));
      label = label == NA_INTEGER ? kUnknown : label - 1;
    }
    if (!sound) throw InputError("The fit's labels do not match its network. Fit it again.");
    labels[side] = order.arrange(side, labels[side]);
  }
  return labels;
}

// Takes the dyads that `possible` does not observe out of those that a design could have sampled.
void limit_to_possible(const Network& possible, const NodeOrder& order, Relation& relation) {
  relation.layers[kAll] = mask_relation(possible, order).layers[kSeen];
  relation.model.values.summary.average[kAll] *=
      static_cast<double>(possible.mask.observed_count()) /
      static_cast<double>(possible.mask.dyad_count());
}

void read_dyads(const Rcpp::List& given, const Network& network, const ModelSpec& spec,
                Relation& relation) {
  const NodeOrder& order = spec.order;
  const auto dyads = std::make_shared<Dyads>();
  dyads->node = {Rcpp::as<std::vector<Index>>(given["row"]),
                 Rcpp::as<std::vector<Index>>(given["column"])};
  const Index count = dyads->count = static_cast<Index>(dyads->node[0].size());
  dyads->covariate_count = Rf_ncols(given["covariates"]);
  dyads->covariates = read_numbers(given["covariates"], Offset{count} * dyads->covariate_count);
  const double* held = read_numbers(given["held"], dyads->covariate_count);
  dyads->held.assign(held, held + dyads->covariate_count);
  dyads->trials = read_numbers(given["trials"], count);
  dyads->effort = read_numbers(given["effort"], count);
  for (Index dyad = 0; dyad < count; ++dyad) {
    Index& row = dyads->node[0][dyad];
    Index& column = dyads->node[1][dyad];
    dyads->value.push_back(network.value(row - 1, column - 1));
    row = order.place(0, row - 1);
    column = order.place(1, column - 1);
  }
  dyads->only_links = given.containsElementNamed("node_weights");
  for (int end = 0; dyads->only_links && end < 2; ++end) {
    const Index nodes = relation.shape.nodes[end];
    const double* weights = read_numbers(Rcpp::List(given["node_weights"])[kSides[end]], nodes);
    relation.layers[kExposure].scale[end] =
        order.arrange(end, std::vector(weights, weights + nodes));
  }
  dyads->index(relation.shape);
  centre_values(*dyads, spec.shift, relation);
  relation.dyads = dyads;
}

Relation read_relation(const Rcpp::List& given, NodeOrder& order) {
  const Network network = read_network(given["network"]);
  order = read_order(given["node_order"], network);
  ModelSpec spec{family::find_named<family::Family>(Rcpp::as<std::string>(given["family"])),
                 family::find_named<design::Design>(Rcpp::as<std::string>(given["design"])),
                 order,
                 read_trials(given["trials"], network),
                 !Rf_isNull(given["dyads"]),
                 Rcpp::as<double>(given["shared_parameters"]),
                 {}};
  if (!Rf_isNull(given["shift"])) spec.shift = Rcpp::as<double>(given["shift"]);
  Relation relation = make_relation(network, spec);
  if (!Rf_isNull(given["possible"])) {
    limit_to_possible(read_network(given["possible"]), order, relation);
  }
  if (spec.dyad_terms) read_dyads(given["dyads"], network, spec, relation);
  return relation;
}

// R counts ties, sets and nodes from 1.
Placement read_placement(const Rcpp::List& given, const Shape& shape, const NodeOrder& order) {
  const auto from_zero = [](int number) { return std::max(number, 0) - 1; };
  const auto sets = Rcpp::as<std::vector<int>>(given["sets"]);
  Placement placement{from_zero(Rcpp::as<int>(given["tie"])), {-1, -1}, {}};
  if (!sets.empty()) placement.set = {from_zero(sets.front()), from_zero(sets.back())};
  for (int side = 0; !Rf_isNull(given["members"]) && side < shape.sides(); ++side) {
    auto members = Rcpp::as<std::vector<Index>>(Rcpp::List(given["members"])[kSides[side]]);
    std::transform(members.begin(), members.end(), members.begin(), from_zero);
    // A list of the wrong length is kept as a node of no set, which the problem refuses.
    const bool whole = members.size() == static_cast<std::size_t>(shape.nodes[side]);
    placement.members[side] = whole ? order.arrange(side, members) : std::vector<Index>{-1};
  }
  return placement;
}

Problem read_problem(const Rcpp::List& given, std::vector<NodeOrder>& orders) {
  const Rcpp::List networks = given["networks"];
  std::vector<Relation> relations;
  std::vector<Placement> placements;
  for (const Rcpp::List network : networks) {
    Rcpp::checkUserInterrupt();
    NodeOrder& order = orders.emplace_back();
    const Shape& shape = relations.emplace_back(read_relation(network, order)).shape;
    placements.push_back(read_placement(network["place"], shape, order));
  }
  const bool by_icl = Rcpp::as<std::string>(given["criterion"]) == "icl";
  Problem problem(std::move(relations), std::move(placements),
                  {Rcpp::as<bool>(given["own_proportions"]), Rcpp::as<bool>(given["own_densities"]),
                   by_icl ? Criterion::icl : Criterion::evidence});
  for (int index = 0; index < problem.relation_count(); ++index) {
    const SideLabels known = read_labels(Rcpp::List(networks[index])["known"],
                                         problem.relations[index].shape, orders[index]);
    for (int side = 0; side < 2; ++side) problem.anchor(index, side, known[side]);
  }
  return problem;
}

}  // namespace

NodeOrder read_order(SEXP given, const Network& network) {
  if (Rf_isNull(given)) return {};
  std::array<std::vector<Index>, 2> nodes;
  for (int end = 0; end < 2; ++end) {
    nodes[end] = Rcpp::as<std::vector<Index>>(Rcpp::List(given)[kSides[end]]);
    for (Index& node : nodes[end]) node = std::max(node, 0) - 1;
  }
  return {std::move(nodes), network};
}

const double* read_numbers(SEXP values, Offset count) {
  if (TYPEOF(values) != REALSXP || Rf_xlength(values) != count) {
    throw InputError("The fit's covariates, effort or trials are damaged. Fit it again.");
  }
  return REAL(values);
}

BoundProblem::BoundProblem(const Rcpp::List& given) : problem(read_problem(given, orders)) {}

Solution BoundProblem::read_solution(const Rcpp::List& labels) const {
  Solution solution{{}, {}, problem.first_nuisance()};
  for (const NodeSet& set : problem.sets) solution.labels.emplace_back(set.nodes, kUnknown);
  for (int index = 0; index < std::min<R_xlen_t>(problem.relation_count(), labels.size());
       ++index) {
    const Placement& placement = problem.placements[index];
    const SideLabels own =
        read_labels(labels[index], problem.relations[index].shape, orders[index]);
    for (int side = 0; side < 2; ++side) {
      for (std::size_t node = 0; node < own[side].size(); ++node) {
        solution.labels[placement.set[side]][placement.members[side][node]] = own[side][node];
      }
    }
  }
  for (const std::vector<int>& own : solution.labels) {
    const auto [least, most] = std::minmax_element(own.begin(), own.end());
    if (*least < 0) throw InputError("The fit's labels are incomplete. Fit it again.");
    if (*most >= static_cast<int>(own.size())) {
      throw InputError("The fit's labels do not match its network. Fit it again.");
    }
    solution.blocks.push_back(*most + 1);
  }
  return solution;
}

std::vector<int> BoundProblem::write_side(const Labels& labels, int relation, int side) const {
  std::vector<int> written =
      orders[relation].restore(side, problem.labels_of(relation, side, labels));
  for (int& label : written) ++label;
  return written;
}

}  // namespace exchnet::bind
