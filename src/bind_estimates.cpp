// From leave-one-out values to the parts of an estimates object.
#include "bind_common.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/estimates/jackknife.h"

using namespace exchnet;
using Rcpp::Named;

namespace {

estimates::Deleted column_of(SEXP matrix, int column) {
  return {REAL_RO(matrix) + Offset{column} * Rf_nrows(matrix), Rf_nrows(matrix)};
}

// `values` has a row for each node that was left out.
Rcpp::List jackknife_part(const Rcpp::NumericMatrix& values) {
  const Rcpp::NumericMatrix covariance(
      values.ncol(), values.ncol(),
      estimates::jackknife_covariance(values.begin(), values.nrow(), values.ncol()).data());
  return Rcpp::List::create(Named("covariance") = covariance,
                            Named("df") = std::max(values.nrow() - 1.0, 1.0));
}

Rcpp::NumericVector to_vector(const estimates::Calibration& parts) {
  return Rcpp::NumericVector::create(
      Named("centre") = parts.centre, Named("error") = parts.error, Named("df") = parts.df,
      Named("nodes") = parts.nodes, Named("largest") = parts.largest,
      Named("concentration") = parts.concentration, Named("growth") = parts.growth,
      Named("lower_power") = parts.lower_power);
}

}  // namespace

// Adds up the jackknife's parts, if there are leave-one-out values, and the parts `given`. Each
// is list(covariance, df). A term is `unknown`, with NA covariances, if it has no estimate or no
// usable variance.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_add_parts(const Rcpp::NumericVector& estimate, SEXP rows, SEXP columns,
                          const Rcpp::List& given) {
  Rcpp::List parts = given;
  if (!Rf_isNull(rows)) {
    parts = Rcpp::List::create(Named("rows") = jackknife_part(rows),
                               Named("columns") = jackknife_part(columns));
    for (const SEXP part : given) parts.push_back(part, "given");
  }
  const auto terms = static_cast<Index>(estimate.size());
  std::vector<estimates::CovariancePart> read;
  bool jackknife = false;
  for (const SEXP part : parts) {
    const Rcpp::List fields(part);
    const SEXP covariance = fields["covariance"];
    if (TYPEOF(covariance) != REALSXP || Rf_xlength(covariance) != Offset{terms} * terms) {
      throw InputError("A covariance does not fit its estimates.");
    }
    read.push_back({REAL_RO(covariance), Rf_asReal(fields["df"])});
    jackknife = jackknife || std::isfinite(read.back().df);
  }
  const estimates::Covariance sum = estimates::add_parts(read, terms);
  Rcpp::NumericMatrix total(terms, terms, sum.total.begin());
  Rcpp::NumericVector variance(terms);
  Rcpp::LogicalVector unknown(terms);
  for (Index term = 0; term < terms; ++term) {
    variance[term] = sum.total[Offset{term} * (terms + 1)];
    unknown[term] =
        static_cast<int>(!std::isfinite(estimate[term]) || !std::isfinite(variance[term]) ||
                         (!jackknife && variance[term] <= 0));
    for (Index other = 0; unknown[term] != 0 && other < terms; ++other) {
      total(term, other) = total(other, term) = NA_REAL;
    }
  }
  const SEXP names = Rf_getAttrib(estimate, R_NamesSymbol);
  total.attr("dimnames") = Rcpp::List::create(names, names);
  return Rcpp::List::create(Named("parts") = parts, Named("covariance") = total,
                            Named("df") = sum.df, Named("variance") = variance,
                            Named("unknown") = unknown, Named("jackknife") = jackknife);
}

// `values` is what weight_values() gives. Of F2 and G2, `parts` lists those that have a variance;
// `hidden` and `unsteady` name those that the web may not determine.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_calibration(const Rcpp::List& values) {
  const Rcpp::NumericVector estimate = values["estimate"];
  const std::array<SEXP, 2> deleted{values["rows"], values["columns"]};
  Rcpp::List found;
  std::vector<std::string> hidden;
  std::vector<std::string> unsteady;
  for (int side = 0; side < 2; ++side) {
    const char* term = side == 0 ? "F2" : "G2";
    const auto place = static_cast<int>(estimate.findName(term));
    const SEXP nodes = VECTOR_ELT(values["nodes"], side);
    const estimates::Calibration result = estimates::calibrate(
        {estimate[place], column_of(deleted[side], place), column_of(deleted[1 - side], place),
         REAL_RO(VECTOR_ELT(nodes, 0)), REAL_RO(VECTOR_ELT(nodes, 1))});
    if (!std::isfinite(estimate[place] + result.error)) continue;
    found.push_back(to_vector(result), term);
    if (result.hidden) hidden.emplace_back(term);
    if (result.unsteady) unsteady.emplace_back(term);
  }
  return Rcpp::List::create(Named("parts") = found, Named("hidden") = hidden,
                            Named("unsteady") = unsteady);
}
