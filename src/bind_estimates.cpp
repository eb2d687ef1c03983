// From leave-one-out values to the parts of an estimates object.
#include "bind_common.h"

#include <cmath>

#include "core/estimates/jackknife.h"
#include "core/estimates/tail.h"

using namespace exchnet;
using Rcpp::Named;

// `replicates` has a row for each unit that was left out.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix core_jackknife_covariance(const Rcpp::NumericMatrix& replicates) {
  const int terms = replicates.ncol();
  return {terms, terms,
          estimates::jackknife_covariance(replicates.begin(), replicates.nrow(), terms).data()};
}

// Adds up parts from covariance_part(). A term is `unknown`, with NA covariances, if it has no
// estimate or no usable variance.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_add_parts(const Rcpp::NumericVector& estimate, const Rcpp::List& parts,
                          bool zero_variance) {
  const auto terms = static_cast<Index>(estimate.size());
  std::vector<estimates::CovariancePart> read;
  for (const SEXP part : parts) {
    const Rcpp::List fields(part);
    const SEXP covariance = fields["covariance"];
    const auto df = Rcpp::as<std::vector<double>>(fields["df"]);
    if (TYPEOF(covariance) != REALSXP || Rf_xlength(covariance) != Offset{terms} * terms ||
        (df.size() != 1 && static_cast<Index>(df.size()) != terms)) {
      throw InputError("A covariance does not fit its estimates.");
    }
    read.push_back({REAL_RO(covariance), df});
  }
  estimates::Covariance sum = estimates::add_parts(read, terms);
  Rcpp::NumericMatrix total(terms, terms, sum.total.begin());
  Rcpp::NumericVector variance(terms);
  Rcpp::LogicalVector unknown(terms);
  for (Index term = 0; term < terms; ++term) {
    variance[term] = sum.total[Offset{term} * (terms + 1)];
    if (std::isfinite(estimate[term]) && std::isfinite(variance[term]) && sum.df[term] > 0 &&
        (zero_variance || variance[term] > 0)) {
      continue;
    }
    unknown[term] = TRUE;
    sum.df[term] = R_PosInf;
    for (Index other = 0; other < terms; ++other) total(term, other) = total(other, term) = NA_REAL;
  }
  const SEXP names = Rf_getAttrib(estimate, R_NamesSymbol);
  total.attr("dimnames") = Rcpp::List::create(names, names);
  return Rcpp::List::create(Named("covariance") = total, Named("df") = sum.df,
                            Named("variance") = variance, Named("unknown") = unknown);
}

// The arguments are those of a SideMoment, and the result is a SideSummary.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_side_summary(double estimate, const Rcpp::NumericVector& own,
                             const Rcpp::NumericVector& other, const Rcpp::NumericVector& mean,
                             const Rcpp::NumericVector& square) {
  const auto partners = static_cast<Index>(other.size());
  const estimates::SideSummary side =
      estimates::summarise({estimate,
                            {own.begin(), static_cast<Index>(own.size())},
                            {other.begin(), partners},
                            mean.begin(),
                            square.begin()});
  return Rcpp::List::create(
      Named("own_variance") = side.own_variance, Named("other_variance") = side.other_variance,
      Named("df") = side.df, Named("nodes") = side.nodes, Named("partners") = partners,
      Named("largest") = side.largest, Named("concentration") = side.concentration,
      Named("mean_root") = side.mean_root, Named("largest_square") = side.largest_square);
}

// A column for each term, with the span, origin and index of its lower Tail, then of its upper one.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix core_influence_tails(const Rcpp::NumericMatrix& replicates) {
  std::vector<double> values;
  for (Offset term = 0; term < replicates.ncol(); ++term) {
    for (const bool upper : {false, true}) {
      const estimates::Tail tail = estimates::influence_tail(
          {replicates.begin() + term * replicates.nrow(), replicates.nrow()}, upper);
      values.insert(values.end(), {tail.span, tail.origin, tail.index});
    }
  }
  return {6, replicates.ncol(), values.data()};
}

// A column for each term, with the two numbers of its VarianceNoise.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix core_variance_noise(const Rcpp::NumericMatrix& replicates) {
  std::vector<double> values;
  for (Offset term = 0; term < replicates.ncol(); ++term) {
    const auto [variance, noise] = estimates::variance_noise(
        {replicates.begin() + term * replicates.nrow(), replicates.nrow()});
    values.insert(values.end(), {variance, noise});
  }
  return {2, replicates.ncol(), values.data()};
}
