// Block models: the calls, and from the core's results to R. Those of each network are in a list.
#include "bind_sbm_problem.h"

#include <algorithm>
#include <numeric>

#include "core/sbm/fit.h"
#include "core/sbm/model/node_effects.h"
#include "core/sbm/model/nodes.h"
#include "core/sbm/uncertainty.h"

using namespace exchnet;
using namespace exchnet::sbm;
using Rcpp::Named;

namespace {

using bind::BoundProblem;
using bind::kSides;

template <typename Vector>
Rcpp::List by_side(const std::array<Vector, 2>& values, bool one_mode) {
  return Rcpp::List::create(Named(kSides[0]) = values[0],
                            Named(kSides[1]) = values[one_mode ? 0 : 1]);
}

// `values` are by columns.
template <typename Item>
Rcpp::RObject write_matrix(const std::vector<Item>& values, Offset rows, Offset columns) {
  Rcpp::RObject matrix = Rcpp::wrap(values);
  matrix.attr("dim") = std::vector<int>{static_cast<int>(rows), static_cast<int>(columns)};
  return matrix;
}

// Of what write(relation) gives for each.
template <typename Write>
Rcpp::List by_network(const Problem& problem, const Write& write) {
  Rcpp::List written(problem.relation_count());
  for (int relation = 0; relation < problem.relation_count(); ++relation) {
    written[relation] = write(relation);
  }
  return written;
}

Rcpp::List write_labels(const Labels& labels, int relation, const BoundProblem& bound) {
  const Shape& shape = bound.problem.relations[relation].shape;
  std::array<Rcpp::RObject, 2> sides;
  for (int side = 0; side < shape.sides(); ++side) {
    sides[side] = Rcpp::wrap(bound.write_side(labels, relation, side));
  }
  return by_side(sides, shape.one_mode());
}

// What a relation adds to the levels of its tie.
double density_of(const Problem& problem, int relation, const std::vector<Parameters>& parameters) {
  const std::vector<double>& densities = parameters[problem.placements[relation].tie].densities;
  return densities.empty() ? 0 : densities[relation];
}

// Appends the `levels` of a relation's pairs, and the family's other parameters. `found` has the
// `parameters` and the `pairs` of each tie.
template <typename Found>
void add_pair_parameters(const Problem& problem, int relation, const Found& found,
                         family::NamedValues& named) {
  const int tie = problem.placements[relation].tie;
  const family::ValueModel& values = problem.ties[tie].model.values;
  const Parameters& parameters = found.parameters[tie];
  std::vector<double>& levels = named["levels"];
  values.visit([&](auto own) {
    const double offset = problem.relations[relation].shift +
                          density_of(problem, relation, found.parameters) +
                          own.level_offset(parameters.nuisance.dispersion);
    for (const double level : parameters.levels) levels.push_back(level + offset);
    for (const PairStatistics& sums : found.pairs[tie]) {
      own.report(values.summary.or_average(sums), named);
    }
  });
}

Rcpp::List write_matrices(const family::NamedValues& named, Offset rows, Offset columns) {
  Rcpp::List matrices;
  for (const auto& [name, values] : named) matrices[name] = write_matrix(values, rows, columns);
  return matrices;
}

EmOptions read_em_options(const Rcpp::List& control) {
  return {Rcpp::as<double>(control["tolerance"]), Rcpp::as<int>(control["max_iterations"])};
}

template <typename Item, typename Get>
auto each(const std::vector<Item>& items, const Get& get) {
  std::vector<std::decay_t<decltype(get(items[0]))>> values;
  values.reserve(items.size());
  for (const Item& item : items) values.push_back(get(item));
  return values;
}

Rcpp::List write_path(const std::vector<PathEntry>& path, const BoundProblem& bound) {
  Rcpp::List starts(path.size());
  for (R_xlen_t k = 0; k < starts.size(); ++k) {
    const auto labels = [&](int relation) { return write_labels(path[k].start, relation, bound); };
    starts[k] = Rcpp::List::create(Named("labels") = by_network(bound.problem, labels),
                                   Named("tolerance") = path[k].tolerance);
  }
  Rcpp::List tried(bound.problem.set_count());
  for (int set = 0; set < bound.problem.set_count(); ++set) {
    tried[set] = each(path, [&](const PathEntry& entry) { return entry.tried[set]; });
  }
  const auto total = [](const Sizes& sizes) {
    return std::accumulate(sizes.begin(), sizes.end(), 0);
  };
  using Entry = const PathEntry&;
  return Rcpp::List::create(
      Named("tried") = tried,
      Named("emptied") = each(path, [&](Entry e) { return total(e.tried) - total(e.blocks); }),
      Named("bound") = each(path, [](Entry e) { return e.bound; }),
      Named("loglik") = each(path, [](Entry e) { return e.loglik; }),
      Named("icl") = each(path, [](Entry e) { return e.icl; }),
      Named("evidence") = each(path, [](Entry e) { return e.evidence; }),
      Named("converged") = each(path, [](Entry e) { return e.converged; }),
      Named("starts") = starts);
}

Rcpp::List write_network(const Estimate& estimate, int index, const BoundProblem& bound,
                         Executor& executor) {
  const Relation& relation = bound.problem.relations[index];
  const Shape& shape = relation.shape;
  const RelationEstimate& found = estimate.relations[index];
  const Parameters& shared = estimate.parameters[bound.problem.placements[index].tie];
  const Memberships& memberships = found.memberships;
  const Blocks& blocks = memberships.blocks();
  std::array<Rcpp::RObject, 2> matrices;
  for (int side = 0; side < shape.sides(); ++side) {
    Rcpp::NumericMatrix matrix(shape.nodes[side], blocks[side]);
    for (Index node = 0; node < shape.nodes[side]; ++node) {
      const double* row = memberships.of(side, bound.orders[index].place(side, node));
      for (int q = 0; q < blocks[side]; ++q) matrix(node, q) = row[q];
    }
    matrices[side] = matrix;
  }
  // Without effort or trials, a pair's exposure is its number of observed dyads.
  const bool counted = relation.layers[kExposure].partners == relation.layers[kSeen].partners &&
                       relation.layers[kExposure].scale == relation.layers[kSeen].scale;
  const std::vector<PairStatistics> counts =
      counted ? found.pairs
              : memberships.sum_pairs(memberships.tally(relation, {kSeen}, executor), executor)
                    .list(blocks);
  const auto sum_of = [](Role role) {
    return [role](const PairStatistics& sums) { return sums[role]; };
  };
  family::NamedValues parameters;
  add_pair_parameters(bound.problem, index, estimate, parameters);
  const family::NamedValues sizes{{"exposure", each(found.pairs, sum_of(kExposure))},
                                  {"dyads", each(counts, sum_of(counted ? kExposure : kSeen))}};
  return Rcpp::List::create(
      Named("memberships") = by_side(matrices, shape.one_mode()),
      Named("labels") = write_labels(estimate.labels, index, bound),
      Named("parameters") = write_matrices(parameters, blocks[0], blocks[1]),
      Named("sizes") = write_matrices(sizes, blocks[0], blocks[1]),
      Named("effects") = shared.effects, Named("dispersion") = shared.nuisance.dispersion,
      Named("design") = Rcpp::wrap(found.design.shared),
      Named("design_pairs") = write_matrices(found.design.pairs, blocks[0], blocks[1]),
      Named("bound") = found.bound);
}

Rcpp::List write_estimate(const Estimate& estimate, const BoundProblem& bound, Executor& executor) {
  const auto network = [&](int index) { return write_network(estimate, index, bound, executor); };
  return Rcpp::List::create(Named("networks") = by_network(bound.problem, network),
                            Named("tried") = estimate.entry.tried, Named("trace") = estimate.trace,
                            Named("score") = estimate.entry.score);
}

// Each matrix has a column for each draw.
Rcpp::List write_draws(const std::vector<LabelDraw>& draws, const Sizes& all_blocks, int index,
                       const BoundProblem& bound) {
  const Shape& shape = bound.problem.relations[index].shape;
  const Blocks blocks = bound.problem.tie_of(index).blocks(all_blocks);
  const auto count = static_cast<Offset>(draws.size());
  const auto append = [](auto& to, const auto& more) {
    to.insert(to.end(), more.begin(), more.end());
  };
  family::NamedValues parameters;
  std::vector<double> effects;
  for (const LabelDraw& draw : draws) {
    add_pair_parameters(bound.problem, index, draw, parameters);
    append(effects, draw.parameters[bound.problem.placements[index].tie].effects);
  }
  std::array<Rcpp::RObject, 2> drawn;
  std::array<Rcpp::RObject, 2> sizes;
  for (int side = 0; side < shape.sides(); ++side) {
    std::vector<int> all;
    std::vector<int> members(blocks[side] * count);
    for (Offset k = 0; k < count; ++k) {
      const std::vector<int> labels = bound.write_side(draws[k].labels, index, side);
      append(all, labels);
      for (const int label : labels) ++members[k * blocks[side] + label - 1];
    }
    drawn[side] = write_matrix(all, shape.nodes[side], count);
    sizes[side] = write_matrix(members, blocks[side], count);
  }
  return Rcpp::List::create(
      Named("parameters") = write_matrices(parameters, Offset{blocks[0]} * blocks[1], count),
      Named("effects") = write_matrix(effects, static_cast<Offset>(effects.size()) / count, count),
      Named("labels") = by_side(drawn, shape.one_mode()),
      Named("sizes") = by_side(sizes, shape.one_mode()));
}

}  // namespace

// `allowed` has the sizes that each set may take; sets past its end may take any. `hint` is
// NULL, or labels to start from.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_sbm_fit(const Rcpp::List& spec, const Rcpp::List& allowed,
                        const Rcpp::List& control, int key, SEXP hint = R_NilValue) {
  bind::Session session;
  const BoundProblem bound(spec);
  SearchOptions search{{},
                       Rcpp::as<int>(control["max_blocks"]),
                       Rcpp::as<double>(control["exploration"]),
                       static_cast<std::uint64_t>(key)};
  for (const SEXP sizes : allowed) search.allowed.push_back(Rcpp::as<std::vector<int>>(sizes));
  search.allowed.resize(bound.problem.sets.size());
  const Solution start = Rf_isNull(hint) ? Solution() : bound.read_solution(hint);
  const Fit fit = fit_path(bound.problem, Rf_isNull(hint) ? nullptr : &start, search,
                           read_em_options(control), session);
  return Rcpp::List::create(Named("path") = write_path(fit.path, bound),
                            Named("estimate") = write_estimate(fit.best, bound, session));
}

// [[Rcpp::export(rng = false)]]
Rcpp::List core_sbm_estimate(const Rcpp::List& spec, const Rcpp::List& start,
                             const Rcpp::List& control) {
  bind::Session session;
  const BoundProblem bound(spec);
  const Solution from = bound.read_solution(start);
  const Estimate estimate =
      estimate_from(bound.problem, from.labels, from.blocks, read_em_options(control), session);
  return write_estimate(estimate, bound, session);
}

// [[Rcpp::export(rng = false)]]
Rcpp::List core_sbm_draws(const Rcpp::List& spec, const Rcpp::List& labels, int key) {
  bind::Session session;
  const BoundProblem bound(spec);
  const Solution start = bound.read_solution(labels);
  const std::vector<LabelDraw> draws = draw_labels(bound.problem, start, key, session);
  return by_network(bound.problem,
                    [&](int index) { return write_draws(draws, start.blocks, index, bound); });
}

// [[Rcpp::export(rng = false)]]
Rcpp::List core_sbm_sample_dyads(const Rcpp::List& x, SEXP node_order, double limit, int key) {
  bind::Session session;
  const Network network = bind::read_network(x);
  const DyadSample sample =
      sample_dyads(network, bind::read_order(node_order, network), limit, key, session);
  return Rcpp::List::create(Named("row") = sample.row, Named("column") = sample.column,
                            Named("value") = sample.value, Named("reverse") = sample.reverse,
                            Named("weight") = sample.weight);
}

// For the first network. `levels` is a matrix of what each pair of blocks adds.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_sbm_node_effects(const Rcpp::List& spec, const Rcpp::List& labels, SEXP levels) {
  bind::Session session;
  const BoundProblem bound(spec);
  const Solution given = bound.read_solution(labels);
  const Blocks blocks = bound.problem.tie_of(0).blocks(given.blocks);
  const Offset pairs = Offset{blocks[0]} * blocks[1];
  const double* added = bind::read_numbers(levels, pairs);
  NodeRegression found = regress_on_nodes(
      bound.problem.relations[0],
      {bound.problem.labels_of(0, given.labels), blocks, {added, added + pairs}}, session);
  for (int end = 0; end < 2; ++end) {
    found.nodes[end] = bound.orders[0].restore(end, found.nodes[end]);
  }
  const auto count = static_cast<Offset>(found.effects.size());
  return Rcpp::List::create(
      Named("intercept") = found.intercept, Named("nodes") = by_side(found.nodes, false),
      Named("variances") = by_side(found.variances, false), Named("effects") = found.effects,
      Named("covariance") = write_matrix(found.covariance, count, count),
      Named("clustered") = write_matrix(found.clustered, count, count));
}

// Each row's and column's number of `observed` dyads, and its `signatures`.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_sbm_describe_nodes(const Rcpp::List& x) {
  const Network network = bind::read_network(x);
  return Rcpp::List::create(Named("observed") = by_side(count_observed(network), false),
                            Named("signatures") = by_side(node_signatures(network), false));
}
