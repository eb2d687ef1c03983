// The jackknife, and the tests that resample.
#include "bind_common.h"

#include "core/resample/jackknife.h"
#include "core/resample/permute.h"
#include "core/resample/product_form.h"

using namespace exchnet;

namespace {

resample::Table read_table(const Rcpp::NumericMatrix& values, const Rcpp::NumericMatrix& exposure) {
  return {values.nrow(), values.ncol(), values.begin(), exposure.begin()};
}

}  // namespace

// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix core_jackknife_covariance(const Rcpp::NumericMatrix& values) {
  return {values.ncol(), values.ncol(),
          resample::jackknife_covariance(values.begin(), values.nrow(), values.ncol()).data()};
}

// `own` and `other` are the leave-one-out values over the side of `mean` and `square`, and over
// the other side.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector core_calibration(double estimate, const Rcpp::NumericVector& own,
                                     const Rcpp::NumericVector& other,
                                     const Rcpp::NumericVector& mean,
                                     const Rcpp::NumericVector& square) {
  const resample::Calibration result =
      resample::calibrate({estimate,
                           {own.begin(), static_cast<Index>(own.size())},
                           {other.begin(), static_cast<Index>(other.size())},
                           mean.begin(),
                           square.begin()});
  return Rcpp::NumericVector::create(
      Rcpp::Named("centre") = result.centre, Rcpp::Named("error") = result.error,
      Rcpp::Named("df") = result.df, Rcpp::Named("nodes") = result.nodes,
      Rcpp::Named("largest") = result.largest, Rcpp::Named("concentration") = result.concentration,
      Rcpp::Named("growth") = result.growth, Rcpp::Named("left_out") = result.left_out);
}

// [[Rcpp::export(rng = false)]]
std::vector<double> core_row_dispersions(const Rcpp::List& x, int replicates) {
  bind::Session session;
  return resample::row_dispersions(bind::read_network(x), replicates, bind::draw_key(), session);
}

// A row for each relabelling.
// [[Rcpp::export(rng = false)]]
Rcpp::IntegerMatrix core_relabellings(const std::vector<int>& labels,
                                      const std::vector<int>& strata, int replicates) {
  const auto drawn = resample::relabellings(labels, strata, replicates, bind::draw_key());
  Rcpp::IntegerMatrix result(drawn.size(), labels.size());
  for (int draw = 0; draw < result.nrow(); ++draw) {
    for (int k = 0; k < result.ncol(); ++k) result(draw, k) = drawn[draw][k];
  }
  return result;
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix core_product_means(const Rcpp::NumericMatrix& values,
                                       const Rcpp::NumericMatrix& exposure) {
  return {values.nrow(), values.ncol(),
          resample::product_means(read_table(values, exposure)).data()};
}

// The variance of a count is mean + overdispersion x mean^2.
// [[Rcpp::export(rng = false)]]
std::vector<double> core_cycle_statistics(const Rcpp::NumericMatrix& values,
                                          const Rcpp::NumericMatrix& exposure, bool binary,
                                          double overdispersion, int replicates) {
  bind::Session session;
  simulate::Distribution distribution;
  if (binary) {
    distribution.family = simulate::Family::bernoulli;
  } else if (overdispersion > 0.0) {
    distribution = {simulate::Family::negative_binomial, 1.0 / overdispersion};
  }
  return resample::cycle_statistics(read_table(values, exposure), distribution, replicates,
                                    bind::draw_key(), session);
}
