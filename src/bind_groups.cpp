// The permutation test between groups of networks.
#include "bind_common.h"

#include "core/null/groups.h"

using namespace exchnet;

// `copies` has a matrix for each replicate, with a column for each copy and a row for each term, as
// `contrast` has for each replicate. Labels count from 1. With no `effect` there are no limits.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_group_test(const Rcpp::List& copies, const Rcpp::NumericMatrix& contrast,
                           const std::vector<int>& groups, const std::vector<int>& strata,
                           int least, int most, const std::vector<double>& effect,
                           std::vector<double> step, double alpha) {
  bind::Session session;
  std::vector<null::Replicate> replicates;
  replicates.reserve(groups.size());
  for (int k = 0; k < contrast.ncol(); ++k) {
    const auto own = contrast.column(k);
    replicates.push_back({Rcpp::as<std::vector<double>>(copies[k]), {own.begin(), own.end()}});
  }
  const null::GroupTester tester(std::move(replicates), {groups, strata}, contrast.nrow(),
                                 bind::draw_key(), session);
  const null::GroupTest test = tester.test(least, most);
  const auto limits = [&] {
    for (double& own : step) own = -own;
    return effect.empty() ? effect : tester.limits(effect, step, alpha, least);
  };
  const std::vector<double> low = limits();
  return Rcpp::List::create(Rcpp::Named("statistic") = test.statistic, Rcpp::Named("p") = test.p,
                            Rcpp::Named("adjusted") = test.adjusted, Rcpp::Named("low") = low,
                            Rcpp::Named("high") = limits(),
                            Rcpp::Named("relabellings") = static_cast<double>(test.relabellings));
}
