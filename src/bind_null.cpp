// Permutations and draws under a null.
#include "bind_common.h"

#include "core/null/permute.h"
#include "core/null/presence.h"
#include "core/null/product_form.h"
#include "core/null/rates.h"
#include "core/null/rewire.h"
#include "core/null/switching.h"

using namespace exchnet;

namespace {

Rcpp::List to_list(const null::Weights& weights, double overdispersion) {
  return Rcpp::List::create(Rcpp::Named("rows") = weights.rows,
                            Rcpp::Named("columns") = weights.columns,
                            Rcpp::Named("overdispersion") = overdispersion);
}

}  // namespace

// With `of_rates`, what is shuffled is the residuals from equal rates.
// [[Rcpp::export(rng = false)]]
std::vector<double> core_row_dispersions(const Rcpp::List& x, bool of_rates, bool bursty,
                                         int replicates) {
  bind::Session session;
  const Network network = bind::read_network(x);
  const Rcpp::List facts = x["facts"];
  const bool binary = Rcpp::as<bool>(facts["binary"]);
  null::ColumnValues values =
      of_rates ? null::rate_residuals(network, binary, Rcpp::as<bool>(facts["whole"]), session)
               : null::ColumnValues{links(network), {}};
  return null::row_dispersions(std::move(values), network, bursty, replicates, bind::draw_key(),
                               session);
}

// The rows' weights are fitted if `rows` is empty, and the overdispersion only of `counts`.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_product_fit(const Rcpp::List& x, const std::vector<double>& rows, bool counts) {
  bind::Session session;
  const null::DyadTable table = null::tabulate_dyads(bind::read_network(x));
  const null::Weights weights = null::fit_weights(table, rows);
  return to_list(weights,
                 counts ? null::fit_overdispersion(table, weights, rows.empty(), session) : 0);
}

// The same for a web of 0 and 1, whose links hold at least one event.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_presence_fit(const Rcpp::List& x, const std::vector<double>& rows) {
  return to_list(null::fit_presence(null::tabulate_dyads(bind::read_network(x)), rows), 0);
}

// [[Rcpp::export(rng = false)]]
Rcpp::List core_product_test(const Rcpp::List& x, bool binary, int replicates) {
  bind::Session session;
  const null::ProductTest test =
      null::test_product_form(bind::read_network(x), binary, replicates, bind::draw_key(), session);
  Rcpp::List result = to_list(test.weights, test.overdispersion);
  result["statistics"] = test.statistics;
  return result;
}

// `fit` is from one of the two fits above.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_rewire(const Rcpp::List& x, const Rcpp::List& fit, int count) {
  const null::Weights weights{fit["rows"], fit["columns"]};
  const std::uint64_t key = bind::draw_key();
  bind::Session session;
  const Network network = bind::read_network(x);
  const auto webs = null::rewire({network, weights, fit["overdispersion"]}, count, key, session);
  Rcpp::List values(count);
  for (int web = 0; web < count; ++web) values[web] = bind::to_list(webs[web]);
  return values;
}

// The values of `count` networks with the degrees and mutual ties of a one-mode network.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_switch(const Rcpp::List& x, int count) {
  bind::Session session;
  const Network network = bind::read_network(x);
  const null::Switching switching(links(network).view(), network.mask, session);
  const std::uint64_t key = bind::draw_key();
  std::vector<SparseMatrix> drawn(count);
  session.for_each(drawn.size(), [&](std::size_t task, int /*worker*/) {
    Stream stream(key, task);
    drawn[task] = switching.draw(stream, session);
  });
  Rcpp::List values(count);
  for (int web = 0; web < count; ++web) values[web] = bind::to_list(drawn[web]);
  return values;
}
