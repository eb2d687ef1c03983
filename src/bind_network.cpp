// Building and inspecting networks.
#include "bind_common.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include "core/network/ids.h"
#include "core/network/inspect.h"
#include "core/network/pairs.h"

using namespace exchnet;

namespace {

SEXP to_position(const std::optional<Cell>& cell) {
  return cell ? Rcpp::IntegerVector{cell->row + 1, cell->column + 1} : Rcpp::IntegerVector();
}

template <typename Matrix>
SEXP hide_dense_values(SEXP values, const Mask& mask) {
  Matrix kept = Rcpp::clone(values);
  for (Index column = 0; column < mask.columns; ++column) {
    mask.for_each_in_column(column, false, [&](Index row) { kept(row, column) = 0; });
    if (mask.one_mode) kept(column, column) = 0;
  }
  return kept;
}

Rcpp::List facts_of(const Network& network) {
  bind::Session session;
  ValueFacts values = scan_values(network, session);
  if (network.values.integer != nullptr && values.minimum == NA_INTEGER) values.total = NA_REAL;
  const auto observed = static_cast<double>(network.mask.observed_count());
  if (values.count < observed || values.count == 0) {
    values.minimum = std::min(values.minimum, 0.0);
    values.maximum = std::max(values.maximum, 0.0);
  }
  const double copies = network.type == NetworkType::undirected ? 2 : 1;
  return Rcpp::List::create(
      Rcpp::Named("links") = values.count / copies, Rcpp::Named("total") = values.total / copies,
      Rcpp::Named("minimum") = values.minimum, Rcpp::Named("maximum") = values.maximum,
      Rcpp::Named("whole") = values.whole,
      Rcpp::Named("binary") = values.whole && values.minimum >= 0 && values.maximum <= 1,
      Rcpp::Named("observed") = observed / copies,
      Rcpp::Named("missing") =
          (static_cast<double>(network.mask.dyad_count()) - observed) / copies);
}

}  // namespace

// [[Rcpp::export(rng = false)]]
Rcpp::List core_facts(const Rcpp::List& x) { return facts_of(bind::read_network(x)); }

// The facts, and the faults that editing a network by hand can leave.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_inspect(const Rcpp::List& x) {
  const Network network = bind::read_network(x);
  const bool asymmetric = network.type == NetworkType::undirected && find_asymmetry(network);
  return Rcpp::List::create(Rcpp::Named("facts") = facts_of(network),
                            Rcpp::Named("hidden_link") = find_hidden_link(network).has_value(),
                            Rcpp::Named("asymmetric") = asymmetric);
}

// [[Rcpp::export(rng = false)]]
SEXP core_asymmetry(const Rcpp::List& x) {
  return to_position(find_asymmetry(bind::read_network(x)));
}

// [[Rcpp::export(rng = false)]]
Rcpp::List core_links(const Rcpp::List& x) { return bind::to_list(links(bind::read_network(x))); }

// [[Rcpp::export(rng = false)]]
Rcpp::List core_dyads(const Rcpp::List& x, bool observed) {
  return bind::to_list(list_dyads(bind::read_network(x).mask, observed));
}

// The mask of a dense network whose values still hold their NAs.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_mask_of_na(const Rcpp::List& x) {
  const Network network = bind::read_network(x);
  const Values& values = network.values;
  return bind::to_list(bits_where(network.mask, [&](Index row, Index column) {
    const Offset cell = network.cell(row, column);
    return values.real != nullptr ? !std::isnan(values.real[cell])
                                  : values.integer[cell] != NA_INTEGER;
  }));
}

// The values and mask that are left when `mask` hides more dyads.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_hide(const Rcpp::List& x, Rcpp::List mask) {
  Network network = bind::read_network(x);
  const Mask added = bind::read_mask(mask, network.mask);
  const bool flags_suffice = network.mask.form == MaskForm::complete &&
                             added.form == MaskForm::nodes && added.missing_count() > 0;
  if (!flags_suffice) mask = bind::to_list(intersect(network.mask, added));
  network.mask = bind::read_mask(mask, network.mask);
  Rcpp::RObject values = x["values"];
  if (network.values.is_sparse()) {
    values = bind::to_list(links(network));
  } else if (network.values.real != nullptr) {
    values = hide_dense_values<Rcpp::NumericMatrix>(values, network.mask);
  } else {
    values = hide_dense_values<Rcpp::IntegerMatrix>(values, network.mask);
  }
  return Rcpp::List::create(Rcpp::Named("values") = values, Rcpp::Named("mask") = mask);
}

// [[Rcpp::export(rng = false)]]
Rcpp::List core_assemble(const Rcpp::IntegerVector& row, const Rcpp::IntegerVector& column,
                         SEXP weight, const Rcpp::IntegerVector& size, bool one_mode,
                         bool unlisted_observed, const std::string& fold) {
  const std::map<std::string, Fold> folds{{"none", Fold::none},
                                          {"mirror", Fold::mirror},
                                          {"either", Fold::either},
                                          {"both", Fold::both},
                                          {"sum", Fold::sum}};
  bind::Session session;
  Pairs pairs{row.size(), row.begin(), column.begin()};
  if (Rf_xlength(weight) > 0 && TYPEOF(weight) == INTSXP) {
    pairs.whole_weight = INTEGER_RO(weight);
  } else if (Rf_xlength(weight) > 0) {
    pairs.weight = REAL_RO(weight);
  }
  Rcpp::IntegerVector index;
  Rcpp::NumericVector value;
  const LinkAllocator allocate = [&](Index links) {
    index = Rf_allocVector(INTSXP, links);
    value = Rf_allocVector(REALSXP, links);
    return std::make_pair(index.begin(), value.begin());
  };
  const Assembly assembly = assemble(pairs, {MaskForm::complete, size[0], size[1], one_mode, {}},
                                     unlisted_observed, folds.at(fold), allocate, session);
  return Rcpp::List::create(
      Rcpp::Named("values") =
          Rcpp::List::create(Rcpp::Named("start") = assembly.start, Rcpp::Named("index") = index,
                             Rcpp::Named("value") = value),
      Rcpp::Named("mask") = bind::to_list(assembly.mask),
      Rcpp::Named("partly_observed") = static_cast<double>(assembly.partly_observed),
      Rcpp::Named("asymmetry") = Rcpp::RObject(to_position(assembly.asymmetry)));
}

// The sparse values and the mask, transposed. Dense values and flags on nodes are left as they are.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_transpose(const Rcpp::List& x) {
  const Network network = bind::read_network(x);
  Rcpp::RObject values = x["values"];
  Rcpp::RObject mask = x["mask"];
  if (network.values.is_sparse()) values = bind::to_list(transpose(network.values.sparse));
  if (network.mask.form != MaskForm::nodes) mask = bind::to_list(transpose(network.mask));
  return Rcpp::List::create(Rcpp::Named("values") = values, Rcpp::Named("mask") = mask);
}

// [[Rcpp::export(rng = false)]]
Rcpp::List core_code_integers(const Rcpp::IntegerVector& ids) {
  bind::Session session;
  Rcpp::IntegerVector code(Rcpp::no_init(ids.size()));
  const std::vector<int> values =
      rank_ids(ids.begin(), ids.size(), NA_INTEGER, code.begin(), session);
  return Rcpp::List::create(Rcpp::Named("values") = values, Rcpp::Named("code") = code);
}

// [[Rcpp::export(rng = false)]]
int core_threads() { return bind::Session().threads(); }

// The values of some dyads, numbered from 1; NA where not observed.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector core_values_at(const Rcpp::List& x, const Rcpp::IntegerVector& row,
                                   const Rcpp::IntegerVector& column) {
  const Network network = bind::read_network(x);
  Rcpp::NumericVector values(row.size());
  for (R_xlen_t k = 0; k < row.size(); ++k) {
    const Index i = row[k] - 1;
    const Index j = column[k] - 1;
    values[k] = network.mask.observed(i, j) ? network.value(i, j) : NA_REAL;
  }
  return values;
}

// `values` holds one or more columns, each with a value for every item. Groups count from 1.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector core_sum_by(const Rcpp::NumericVector& values, const Rcpp::IntegerVector& group,
                                int count) {
  const R_xlen_t items = group.size();
  const R_xlen_t columns = Rf_isMatrix(values) ? Rf_ncols(values) : 1;
  if (values.size() != items * columns) throw InputError("The values do not fit their groups.");
  Rcpp::NumericVector sums(count * columns);
  for (R_xlen_t k = 0; k < items; ++k) {
    if (group[k] < 1 || group[k] > count) throw InputError("A group is out of range.");
    for (R_xlen_t column = 0; column < columns; ++column) {
      sums[column * count + group[k] - 1] += values[column * items + k];
    }
  }
  return sums;
}

// Whether each item is above the one before. `keys` are integer vectors of one length, compared in
// turn.
// [[Rcpp::export(rng = false)]]
bool core_keys_ascend(const Rcpp::List& keys) {
  const std::vector<Rcpp::IntegerVector> parts(keys.begin(), keys.end());
  const R_xlen_t items = parts.front().size();
  for (R_xlen_t k = 1; k < items; ++k) {
    const auto differs = std::find_if(parts.begin(), parts.end(),
                                      [k](const auto& key) { return key[k] != key[k - 1]; });
    if (differs == parts.end() || (*differs)[k] < (*differs)[k - 1]) return false;
  }
  return true;
}
