// Block models: from the list that sbm_problem() makes in R to the core, and back.
#include "bind_common.h"

#include <algorithm>
#include <map>

#include "core/sbm/fit.h"
#include "core/sbm/model/nodes.h"
#include "core/sbm/uncertainty.h"

using namespace exchnet;
using namespace exchnet::sbm;
using Rcpp::Named;

namespace {

constexpr std::array kSides{"rows", "columns"};

template <typename Value>
Value look_up(const std::map<std::string, Value>& values, SEXP name, Value otherwise) {
  const auto found = values.find(Rcpp::as<std::string>(name));
  return found == values.end() ? otherwise : found->second;
}

// R counts blocks from 1, and an unknown one is NA.
Labels read_labels(const Rcpp::List& given, const Shape& shape, const Blocks& blocks) {
  Labels labels;
  for (int side = 0; side < shape.sides(); ++side) {
    if (Rf_isNull(given[side])) continue;
    labels[side] = Rcpp::as<std::vector<int>>(given[side]);
    bool sound = labels[side].size() == static_cast<std::size_t>(shape.nodes[side]);
    for (int& label : labels[side]) {
      sound = sound && (label == NA_INTEGER || (label >= 1 && label <= blocks[side]));
      label = label == NA_INTEGER ? kUnknown : label - 1;
    }
    if (!sound) throw InputError("The fit's labels do not match its network. Fit it again.");
  }
  return labels;
}

// Every node must have a label.
Solution read_solution(const Rcpp::List& given, const Problem& problem) {
  const Shape& shape = problem.shape;
  Solution solution{read_labels(given, shape, shape.nodes), {}, problem.nuisance};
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

Rcpp::List write_labels(Labels labels, const Shape& shape) {
  for (std::vector<int>& side : labels) {
    for (int& label : side) ++label;
  }
  const Rcpp::RObject rows = Rcpp::wrap(labels[0]);
  return by_side<Rcpp::RObject>({rows, Rcpp::wrap(labels[1])}, shape.one_mode());
}

// Owns what a Model refers to.
class BoundModel {
 public:
  explicit BoundModel(const Rcpp::List& spec) {
    const Network network = bind::read_network(spec["network"]);
    const Shape shape{network.type, {network.rows, network.columns}};
    ModelSpec model;
    model.family = look_up({{"poisson", Family::poisson},
                            {"negative_binomial", Family::negative_binomial},
                            {"gaussian", Family::gaussian},
                            {"exponential", Family::exponential},
                            {"hurdle", Family::hurdle}},
                           spec["family"], Family::binomial);
    model.design = look_up({{"double-standard", Design::double_standard},
                            {"block-dyad", Design::block_dyad},
                            {"block-node", Design::block_node},
                            {"degree", Design::degree}},
                           spec["sampling"], Design::ignorable);
    model.dyad_terms = !Rf_isNull(spec["dyads"]);
    model.shared_parameters = Rcpp::as<double>(spec["shared_parameters"]);
    model.known = read_labels(spec["known"], shape, shape.nodes);
    problem = make_problem(network, model);
    if (model.dyad_terms) read_dyads(spec["dyads"], network);
  }

  Model model() const { return {problem, dyads_.count > 0 ? &dyads_ : nullptr}; }

  Problem problem;

 private:
  void read_dyads(const Rcpp::List& given, const Network& network) {
    dyads_.node = {Rcpp::as<std::vector<Index>>(given["row"]),
                   Rcpp::as<std::vector<Index>>(given["column"])};
    dyads_.count = static_cast<Index>(dyads_.node[0].size());
    const auto column = [&](const char* name, Offset columns) {
      SEXP values = given[name];
      if (TYPEOF(values) != REALSXP || Rf_xlength(values) != columns * dyads_.count) {
        throw InputError("The fit's covariates, effort or trials are damaged. Fit it again.");
      }
      return REAL(values);
    };
    dyads_.covariate_count = Rf_ncols(given["covariates"]);
    dyads_.covariates = column("covariates", dyads_.covariate_count);
    dyads_.trials = column("trials", 1);
    dyads_.effort = column("effort", 1);
    for (Index dyad = 0; dyad < dyads_.count; ++dyad) {
      dyads_.value.push_back(network.value(--dyads_.node[0][dyad], --dyads_.node[1][dyad]));
    }
    dyads_.index(problem.shape);
  }

  Dyads dyads_;
};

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

Rcpp::List write_path(const std::vector<PathEntry>& path, const Shape& shape) {
  Rcpp::List starts(path.size());
  for (R_xlen_t k = 0; k < starts.size(); ++k) {
    starts[k] = Rcpp::List::create(Named("labels") = write_labels(path[k].start, shape),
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
      Named("converged") = each(path, [](Entry e) { return e.converged; }),
      Named("starts") = starts);
}

Rcpp::List write_estimate(const Estimate& estimate, const Problem& problem, Executor& executor) {
  const Shape& shape = problem.shape;
  const Memberships& memberships = estimate.memberships;
  const Blocks& blocks = memberships.blocks();
  std::array<Rcpp::RObject, 2> matrices;
  for (int side = 0; side < shape.sides(); ++side) {
    Rcpp::NumericMatrix matrix(shape.nodes[side], blocks[side]);
    for (Index node = 0; node < shape.nodes[side]; ++node) {
      for (int q = 0; q < blocks[side]; ++q) matrix(node, q) = memberships.of(side, node)[q];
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
  const Nuisance& nuisance = estimate.parameters.nuisance;
  const DegreeSampling& degree = estimate.degree;
  return Rcpp::List::create(
      Named("tried") = std::vector<int>{estimate.entry.tried[0], estimate.entry.tried[1]},
      Named("memberships") = by_side(matrices, shape.one_mode()),
      Named("labels") = write_labels(memberships.likeliest(), shape),
      Named("levels") = estimate.parameters.levels, Named("effects") = estimate.parameters.effects,
      Named("presence") =
          each(estimate.pairs, [&](const PairStatistics& s) { return problem.model.presence(s); }),
      Named("exposure") = each(estimate.pairs, sum_of(kExposure)),
      Named("dyads") = each(counts, sum_of(counted ? kExposure : kSeen)),
      Named("dispersion") = nuisance.dispersion,
      Named("rates") = std::vector<double>{nuisance.zero_rate, nuisance.one_rate},
      Named("degree") = Rcpp::List::create(
          Named("coefficients") =
              std::vector<double>{degree.coefficients[0], degree.coefficients[1]},
          Named("means") = degree.means, Named("unseen_means") = degree.unseen_means),
      Named("trace") = estimate.trace, Named("icl") = estimate.entry.icl);
}

}  // namespace

// [[Rcpp::export(rng = false)]]
Rcpp::List core_sbm_fit(const Rcpp::List& spec, const Rcpp::List& allowed,
                        const Rcpp::List& control, int key) {
  bind::Session session;
  const BoundModel bound(spec);
  const SearchOptions search{
      {Rcpp::as<std::vector<int>>(allowed[0]), Rcpp::as<std::vector<int>>(allowed[1])},
      Rcpp::as<int>(control["max_blocks"]),
      Rcpp::as<double>(control["exploration"]),
      static_cast<std::uint64_t>(key)};
  const Fit fit = fit_path(bound.model(), search, read_em_options(control), session);
  return Rcpp::List::create(Named("path") = write_path(fit.path, bound.problem.shape),
                            Named("estimate") = write_estimate(fit.best, bound.problem, session));
}

// [[Rcpp::export(rng = false)]]
Rcpp::List core_sbm_estimate(const Rcpp::List& spec, const Rcpp::List& start,
                             const Rcpp::List& control) {
  bind::Session session;
  const BoundModel bound(spec);
  const Solution from = read_solution(start, bound.problem);
  const Estimate estimate =
      estimate_from(bound.model(), from.labels, from.blocks, read_em_options(control), session);
  return write_estimate(estimate, bound.problem, session);
}

// Each element holds the draws one after another.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_sbm_draws(const Rcpp::List& spec, const Rcpp::List& labels, int key) {
  bind::Session session;
  const BoundModel bound(spec);
  const Solution start = read_solution(labels, bound.problem);
  std::vector<double> levels;
  std::vector<double> effects;
  std::vector<double> presence;
  Labels drawn;
  const auto append = [](auto& to, const auto& more) {
    to.insert(to.end(), more.begin(), more.end());
  };
  for (const LabelDraw& draw : draw_labels(bound.model(), start, key, session)) {
    append(levels, draw.parameters.levels);
    append(effects, draw.parameters.effects);
    for (const PairStatistics& sums : draw.pairs)
      presence.push_back(bound.problem.model.presence(sums));
    for (int side = 0; side < 2; ++side) append(drawn[side], draw.labels[side]);
  }
  return Rcpp::List::create(Named("levels") = levels, Named("effects") = effects,
                            Named("presence") = presence,
                            Named("labels") = write_labels(std::move(drawn), bound.problem.shape));
}

// [[Rcpp::export(rng = false)]]
Rcpp::List core_sbm_sample_dyads(const Rcpp::List& network, double limit, int key) {
  bind::Session session;
  const DyadSample sample = sample_dyads(bind::read_network(network), limit, key, session);
  return Rcpp::List::create(Named("row") = sample.row, Named("column") = sample.column,
                            Named("value") = sample.value, Named("reverse") = sample.reverse,
                            Named("weight") = sample.weight);
}

// [[Rcpp::export(rng = false)]]
Rcpp::List core_sbm_node_effects(const Rcpp::List& spec) {
  bind::Session session;
  const BoundModel bound(spec);
  return by_side(fit_node_effects(bound.model(), session), false);
}

// The number of observed dyads of each row and column.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_sbm_count_observed(const Rcpp::List& network) {
  return by_side(count_observed(bind::read_network(network)), false);
}
