// Turnover between webs.
#include "bind_common.h"

#include "core/turnover/turnover.h"

using namespace exchnet;

namespace {

// `web` is a list from turnover_web().
turnover::Web read_web(const Rcpp::List& web) {
  turnover::Web result;
  result.mask = bind::read_network(web["network"]).mask;
  result.row_species = Rcpp::as<std::vector<Index>>(web["row_species"]);
  result.column_species = Rcpp::as<std::vector<Index>>(web["column_species"]);
  result.strata = Rcpp::as<std::vector<int>>(web["strata"]);
  result.has_units = Rcpp::as<bool>(web["has_units"]);
  const Rcpp::IntegerVector row = web["row"];
  const Rcpp::IntegerVector column = web["column"];
  const Rcpp::IntegerVector unit = web["unit"];
  const Rcpp::NumericVector value = web["value"];
  for (R_xlen_t k = 0; k < value.size(); ++k) {
    result.records.push_back({result.row_species[row[k] - 1], result.column_species[column[k] - 1],
                              unit[k] - 1, value[k]});
  }
  return result;
}

}  // namespace

// `deals` has a value for each pair of webs, and the others have one for each of its terms.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_turnover(const Rcpp::List& webs, bool binary, int replicates) {
  const turnover::Options options{binary, replicates, replicates > 0 ? bind::draw_key() : 0};
  std::vector<turnover::Web> read;
  for (const Rcpp::List web : webs) read.push_back(read_web(web));
  bind::Session session;
  std::vector<double> estimate;
  std::vector<double> expected;
  std::vector<double> p_value;
  std::vector<int> deals;
  for (const auto& pair : turnover::compare_all(std::move(read), options, session)) {
    estimate.insert(estimate.end(), pair.estimate.begin(), pair.estimate.end());
    expected.insert(expected.end(), pair.expected.begin(), pair.expected.end());
    p_value.insert(p_value.end(), pair.p_value.begin(), pair.p_value.end());
    deals.push_back(pair.deals);
  }
  return Rcpp::List::create(Rcpp::Named("estimate") = estimate, Rcpp::Named("expected") = expected,
                            Rcpp::Named("p.value") = p_value, Rcpp::Named("deals") = deals);
}
