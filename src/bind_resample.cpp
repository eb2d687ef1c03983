// The jackknife's tail summary, and the tests that resample.
#include "bind_common.h"

#include "core/resample/tails.h"

using namespace exchnet;

// `own` and `other` are an estimate's leave-one-out values over the side that has the `weights`,
// and over the other side.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector core_side_summary(const Rcpp::NumericVector& weights,
                                      const Rcpp::NumericVector& own,
                                      const Rcpp::NumericVector& other) {
  const resample::Tail tail = resample::summarise_tail(weights.begin(), weights.size());
  return Rcpp::NumericVector::create(
      Rcpp::Named("nodes") = tail.nodes, Rcpp::Named("largest") = tail.largest,
      Rcpp::Named("concentration") = tail.concentration, Rcpp::Named("index") = tail.index,
      Rcpp::Named("own") = resample::log_jackknife_variance(own.begin(), own.size()),
      Rcpp::Named("other") = resample::log_jackknife_variance(other.begin(), other.size()));
}
