// Block models: from the list that sbm_problem() makes in R to the core, and back.
#include "bind_common.h"

#include <algorithm>

#include "core/sbm/fit.h"
#include "core/sbm/model/node_effects.h"
#include "core/sbm/model/nodes.h"
#include "core/sbm/uncertainty.h"

using namespace exchnet;
using namespace exchnet::sbm;
using Rcpp::Named;

namespace {

constexpr std::array kSides{"rows", "columns"};

// The rows and the columns in their order, from 1; NULL for the network's own.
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

Trials read_trials(SEXP given, const Network& network) {
  if (Rf_isMatrix(given)) return {1, read_numbers(given, Offset{network.rows} * network.columns)};
  return {Rf_isNull(given) ? 1 : Rcpp::as<double>(given)};
}

// R counts blocks from 1, and an unknown one is NA.
Labels read_labels(const Rcpp::List& given, const Shape& shape, const NodeOrder& order) {
  Labels labels;
  for (int side = 0; side < shape.sides(); ++side) {
    if (Rf_isNull(given[kSides[side]])) continue;
    labels[side] = Rcpp::as<std::vector<int>>(given[kSides[side]]);
    bool sound = labels[side].size() == static_cast<std::size_t>(shape.nodes[side]);
    for (int& label : labels[side]) {
      sound = sound && (label == NA_INTEGER || (label >= 1 && label <= shape.nodes[side]));
      label = label == NA_INTEGER ? kUnknown : label - 1;
    }
    if (!sound) throw InputError("The fit's labels do not match its network. Fit it again.");
    labels[side] = order.arrange(side, labels[side]);
  }
  return labels;
}

// Every node must have a label.
Solution read_solution(const Rcpp::List& given, const Problem& problem, const NodeOrder& order) {
  const Shape& shape = problem.shape;
  Solution solution{read_labels(given, shape, order), {}, problem.nuisance};
  for (int end = 0; end < 2; ++end) {
    const std::vector<int>& labels = solution.labels[shape.side_of(end)];
    if (labels.empty() || *std::min_element(labels.begin(), labels.end()) < 0) {
      throw InputError("The fit's labels are incomplete. Fit it again.");
    }
    solution.blocks[end] = *std::max_element(labels.begin(), labels.end()) + 1;
  }
  return solution;
}

template <typename Vector>
Rcpp::List by_side(const std::array<Vector, 2>& values, bool one_mode) {
  return Rcpp::List::create(Named(kSides[0]) = values[0],
                            Named(kSides[1]) = values[one_mode ? 0 : 1]);
}

// Takes the dyads that `possible` does not observe out of those that a design could have sampled.
void limit_to_possible(const Network& possible, const NodeOrder& order, Problem& problem) {
  problem.layers[kAll] = mask_problem(possible, order).layers[kSeen];
  problem.model.values.summary.average[kAll] *=
      static_cast<double>(possible.mask.observed_count()) /
      static_cast<double>(possible.mask.dyad_count());
}

// Owns what a Model refers to.
class BoundModel {
 public:
  explicit BoundModel(const Rcpp::List& given) {
    const Network network = bind::read_network(given["network"]);
    const Shape shape{network.type, {network.rows, network.columns}};
    order = read_order(given["node_order"], network);
    const ModelSpec spec{
        family::find_named<family::Family>(Rcpp::as<std::string>(given["family"])),
        family::find_named<design::Design>(Rcpp::as<std::string>(given["design"])),
        order,
        read_trials(given["trials"], network),
        !Rf_isNull(given["dyads"]),
        Rcpp::as<double>(given["shared_parameters"]),
        read_labels(given["known"], shape, order),
        Rcpp::as<std::string>(given["criterion"]) == "icl" ? Criterion::icl : Criterion::evidence};
    problem = make_problem(network, spec);
    if (!Rf_isNull(given["possible"])) {
      limit_to_possible(bind::read_network(given["possible"]), order, problem);
    }
    if (spec.dyad_terms) read_dyads(given["dyads"], network);
  }

  Model model() const { return {problem, dyads_.count > 0 ? &dyads_ : nullptr}; }

  Problem problem;
  NodeOrder order;

 private:
  void read_dyads(const Rcpp::List& given, const Network& network) {
    dyads_.node = {Rcpp::as<std::vector<Index>>(given["row"]),
                   Rcpp::as<std::vector<Index>>(given["column"])};
    const Index count = dyads_.count = static_cast<Index>(dyads_.node[0].size());
    dyads_.covariate_count = Rf_ncols(given["covariates"]);
    dyads_.covariates = read_numbers(given["covariates"], Offset{count} * dyads_.covariate_count);
    const double* held = read_numbers(given["held"], dyads_.covariate_count);
    dyads_.held.assign(held, held + dyads_.covariate_count);
    dyads_.trials = read_numbers(given["trials"], count);
    dyads_.effort = read_numbers(given["effort"], count);
    for (Index dyad = 0; dyad < count; ++dyad) {
      Index& row = dyads_.node[0][dyad];
      Index& column = dyads_.node[1][dyad];
      dyads_.value.push_back(network.value(row - 1, column - 1));
      row = order.place(0, row - 1);
      column = order.place(1, column - 1);
    }
    dyads_.only_links = given.containsElementNamed("node_weights");
    for (int end = 0; dyads_.only_links && end < 2; ++end) {
      const Index nodes = problem.shape.nodes[end];
      const double* weights = read_numbers(Rcpp::List(given["node_weights"])[kSides[end]], nodes);
      problem.layers[kExposure].scale[end] =
          order.arrange(end, std::vector(weights, weights + nodes));
    }
    dyads_.index(problem.shape);
    centre_values(dyads_, problem);
  }

  Dyads dyads_;
};

// `values` are by columns.
template <typename Item>
Rcpp::RObject write_matrix(const std::vector<Item>& values, Offset rows, Offset columns) {
  Rcpp::RObject matrix = Rcpp::wrap(values);
  matrix.attr("dim") = std::vector<int>{static_cast<int>(rows), static_cast<int>(columns)};
  return matrix;
}

// One side's labels, from 1 and in the network's order.
std::vector<int> write_side(const Labels& labels, int side, const NodeOrder& order) {
  std::vector<int> written = order.restore(side, labels[side]);
  for (int& label : written) ++label;
  return written;
}

Rcpp::List write_labels(const Labels& labels, const BoundModel& bound) {
  const Rcpp::RObject rows = Rcpp::wrap(write_side(labels, 0, bound.order));
  return by_side<Rcpp::RObject>({rows, Rcpp::wrap(write_side(labels, 1, bound.order))},
                                bound.problem.shape.one_mode());
}

// Appends each pair's `levels`, and the family's other parameters.
void add_pair_parameters(const Problem& problem, const Parameters& parameters,
                         const std::vector<PairStatistics>& pairs, family::NamedValues& named) {
  const family::ValueModel& values = problem.model.values;
  std::vector<double>& levels = named["levels"];
  values.visit([&](auto own) {
    const double offset = problem.shift + own.level_offset(parameters.nuisance.dispersion);
    for (const double level : parameters.levels) levels.push_back(level + offset);
    for (const PairStatistics& sums : pairs) own.report(values.summary.or_average(sums), named);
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

Rcpp::List write_path(const std::vector<PathEntry>& path, const BoundModel& bound) {
  const Shape& shape = bound.problem.shape;
  Rcpp::List starts(path.size());
  for (R_xlen_t k = 0; k < starts.size(); ++k) {
    starts[k] = Rcpp::List::create(Named("labels") = write_labels(path[k].start, bound),
                                   Named("tolerance") = path[k].tolerance);
  }
  using Entry = const PathEntry&;
  return Rcpp::List::create(
      Named("row_blocks") = each(path, [](Entry e) { return e.tried[0]; }),
      Named("column_blocks") = each(path, [](Entry e) { return e.tried[1]; }),
      Named("emptied") = each(path,
                              [&](Entry e) {
                                return e.tried[0] - e.blocks[0] +
                                       (shape.one_mode() ? 0 : e.tried[1] - e.blocks[1]);
                              }),
      Named("bound") = each(path, [](Entry e) { return e.bound; }),
      Named("loglik") = each(path, [](Entry e) { return e.loglik; }),
      Named("icl") = each(path, [](Entry e) { return e.icl; }),
      Named("evidence") = each(path, [](Entry e) { return e.evidence; }),
      Named("converged") = each(path, [](Entry e) { return e.converged; }),
      Named("starts") = starts);
}

Rcpp::List write_estimate(const Estimate& estimate, const BoundModel& bound, Executor& executor) {
  const Problem& problem = bound.problem;
  const Shape& shape = problem.shape;
  const Memberships& memberships = estimate.memberships;
  const Blocks& blocks = memberships.blocks();
  std::array<Rcpp::RObject, 2> matrices;
  for (int side = 0; side < shape.sides(); ++side) {
    Rcpp::NumericMatrix matrix(shape.nodes[side], blocks[side]);
    for (Index node = 0; node < shape.nodes[side]; ++node) {
      const double* row = memberships.of(side, bound.order.place(side, node));
      for (int q = 0; q < blocks[side]; ++q) matrix(node, q) = row[q];
    }
    matrices[side] = matrix;
  }
  // Without effort or trials, a pair's exposure is its number of observed dyads.
  const bool counted = problem.layers[kExposure].partners == problem.layers[kSeen].partners &&
                       problem.layers[kExposure].scale == problem.layers[kSeen].scale;
  const std::vector<PairStatistics> counts =
      counted ? estimate.pairs
              : memberships.sum_pairs(memberships.tally(problem, {kSeen}, executor), executor)
                    .list(blocks);
  const auto sum_of = [](Role role) {
    return [role](const PairStatistics& sums) { return sums[role]; };
  };
  family::NamedValues parameters;
  add_pair_parameters(problem, estimate.parameters, estimate.pairs, parameters);
  const family::NamedValues sizes{{"exposure", each(estimate.pairs, sum_of(kExposure))},
                                  {"dyads", each(counts, sum_of(counted ? kExposure : kSeen))}};
  return Rcpp::List::create(
      Named("tried") = by_side(estimate.entry.tried, false),
      Named("memberships") = by_side(matrices, shape.one_mode()),
      Named("labels") = write_labels(memberships.likeliest(), bound),
      Named("parameters") = write_matrices(parameters, blocks[0], blocks[1]),
      Named("sizes") = write_matrices(sizes, blocks[0], blocks[1]),
      Named("effects") = estimate.parameters.effects,
      Named("dispersion") = estimate.parameters.nuisance.dispersion,
      Named("design") = Rcpp::wrap(estimate.design.shared),
      Named("design_pairs") = write_matrices(estimate.design.pairs, blocks[0], blocks[1]),
      Named("trace") = estimate.trace, Named("score") = estimate.entry.score);
}

}  // namespace

// [[Rcpp::export(rng = false)]]
Rcpp::List core_sbm_fit(const Rcpp::List& spec, const Rcpp::List& allowed,
                        const Rcpp::List& control, int key) {
  bind::Session session;
  const BoundModel bound(spec);
  const SearchOptions search{
      {Rcpp::as<std::vector<int>>(allowed["rows"]), Rcpp::as<std::vector<int>>(allowed["columns"])},
      Rcpp::as<int>(control["max_blocks"]),
      Rcpp::as<double>(control["exploration"]),
      static_cast<std::uint64_t>(key)};
  const Fit fit = fit_path(bound.model(), search, read_em_options(control), session);
  return Rcpp::List::create(Named("path") = write_path(fit.path, bound),
                            Named("estimate") = write_estimate(fit.best, bound, session));
}

// [[Rcpp::export(rng = false)]]
Rcpp::List core_sbm_estimate(const Rcpp::List& spec, const Rcpp::List& start,
                             const Rcpp::List& control) {
  bind::Session session;
  const BoundModel bound(spec);
  const Solution from = read_solution(start, bound.problem, bound.order);
  const Estimate estimate =
      estimate_from(bound.model(), from.labels, from.blocks, read_em_options(control), session);
  return write_estimate(estimate, bound, session);
}

// Each matrix has a column for each draw.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_sbm_draws(const Rcpp::List& spec, const Rcpp::List& labels, int key) {
  bind::Session session;
  const BoundModel bound(spec);
  const Solution start = read_solution(labels, bound.problem, bound.order);
  const Shape& shape = bound.problem.shape;
  const std::vector<LabelDraw> draws = draw_labels(bound.model(), start, key, session);
  const auto count = static_cast<Offset>(draws.size());
  const auto append = [](auto& to, const auto& more) {
    to.insert(to.end(), more.begin(), more.end());
  };
  family::NamedValues parameters;
  std::vector<double> effects;
  for (const LabelDraw& draw : draws) {
    add_pair_parameters(bound.problem, draw.parameters, draw.pairs, parameters);
    append(effects, draw.parameters.effects);
  }
  std::array<Rcpp::RObject, 2> drawn;
  std::array<Rcpp::RObject, 2> sizes;
  for (int side = 0; side < shape.sides(); ++side) {
    std::vector<int> all;
    std::vector<int> members(start.blocks[side] * count);
    for (Offset k = 0; k < count; ++k) {
      append(all, write_side(draws[k].labels, side, bound.order));
      for (const int label : draws[k].labels[side]) ++members[k * start.blocks[side] + label];
    }
    drawn[side] = write_matrix(all, shape.nodes[side], count);
    sizes[side] = write_matrix(members, start.blocks[side], count);
  }
  return Rcpp::List::create(
      Named("parameters") =
          write_matrices(parameters, Offset{start.blocks[0]} * start.blocks[1], count),
      Named("effects") = write_matrix(effects, static_cast<Offset>(effects.size()) / count, count),
      Named("labels") = by_side(drawn, shape.one_mode()),
      Named("sizes") = by_side(sizes, shape.one_mode()));
}

// [[Rcpp::export(rng = false)]]
Rcpp::List core_sbm_sample_dyads(const Rcpp::List& x, SEXP node_order, double limit, int key) {
  bind::Session session;
  const Network network = bind::read_network(x);
  const DyadSample sample =
      sample_dyads(network, read_order(node_order, network), limit, key, session);
  return Rcpp::List::create(Named("row") = sample.row, Named("column") = sample.column,
                            Named("value") = sample.value, Named("reverse") = sample.reverse,
                            Named("weight") = sample.weight);
}

// `levels` is a matrix of what each pair of blocks adds.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_sbm_node_effects(const Rcpp::List& spec, const Rcpp::List& labels, SEXP levels) {
  bind::Session session;
  const BoundModel bound(spec);
  const Solution given = read_solution(labels, bound.problem, bound.order);
  const Offset pairs = Offset{given.blocks[0]} * given.blocks[1];
  const double* added = read_numbers(levels, pairs);
  NodeRegression found = regress_on_nodes(
      bound.model(), {given.labels, given.blocks, {added, added + pairs}}, session);
  for (int end = 0; end < 2; ++end) found.nodes[end] = bound.order.restore(end, found.nodes[end]);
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
