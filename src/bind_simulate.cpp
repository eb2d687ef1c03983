#include <algorithm>
#include <climits>
#include <string>

#include "bind_common.h"
#include "core/base/memory.h"
#include "core/simulate/draw.h"

namespace {

using exchnet::Index;
using exchnet::InputError;
namespace bind = exchnet::bind;
namespace family = exchnet::family;
namespace simulate = exchnet::simulate;

// With trials for each dyad, the law has the first's.
simulate::Distribution read_law(const Rcpp::List& given) {
  family::Law law;
  if (!Rf_isNull(given["dispersion"])) law.dispersion = Rcpp::as<double>(given["dispersion"]);
  if (!Rf_isNull(given["trials"])) law.trials = Rf_asInteger(given["trials"]);
  if (!(law.dispersion > 0 && std::isfinite(law.dispersion)) || law.trials < 1) {
    throw InputError(
        "To draw values, the dispersion must be above 0, and the trials from 1 to 2^31 - 1.");
  }
  return {family::find_named<family::Family>(Rcpp::as<std::string>(given["family"])), law};
}

simulate::NodeBlocks read_side(SEXP labels, SEXP weights, Index blocks) {
  simulate::NodeBlocks side{Rcpp::as<std::vector<Index>>(labels), {}, blocks};
  side.weight = Rf_isNull(weights) ? std::vector<double>(side.block.size(), 1.0)
                                   : Rcpp::as<std::vector<double>>(weights);
  const auto is_block = [blocks](Index label) { return label >= 1 && label <= blocks; };
  if (side.block.empty() || side.weight.size() != side.block.size() ||
      !std::all_of(side.block.begin(), side.block.end(), is_block)) {
    throw InputError("The nodes' labels and weights do not fit the model.");
  }
  for (Index& label : side.block) --label;
  return side;
}

template <typename Matrix>
SEXP draw_matrix(const simulate::BlockModel& model, std::uint64_t key, bind::Session& session) {
  Matrix values(Rcpp::no_init(model.rows.size(), model.columns.size()));
  exchnet::prepare_pages(values.begin(), values.size());
  simulate::draw_dense(model, key, session, values.begin());
  return values;
}

}  // namespace

// `labels` and `weights` are lists of the rows' and the columns'. `storage` is "sparse", "integer"
// or "double".
// [[Rcpp::export(rng = false)]]
SEXP core_draw_blocks(Rcpp::List labels, Rcpp::List weights, Rcpp::NumericMatrix means,
                      const Rcpp::List& law, const std::string& type, const std::string& storage) {
  const simulate::BlockModel model{read_side(labels[0], weights[0], means.nrow()),
                                   read_side(labels[1], weights[1], means.ncol()),
                                   {means.begin(), means.end()},
                                   read_law(law),
                                   type != "bipartite",
                                   type == "undirected"};
  if (model.one_mode && model.rows.size() != model.columns.size()) {
    throw InputError("A one-mode network must be square.");
  }
  const std::uint64_t key = bind::draw_key();
  bind::Session session;
  if (storage == "sparse") return bind::to_list(simulate::draw_sparse(model, key, session));
  return storage == "integer" ? draw_matrix<Rcpp::IntegerMatrix>(model, key, session)
                              : draw_matrix<Rcpp::NumericMatrix>(model, key, session);
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector core_draw_values(const Rcpp::NumericVector& means, const Rcpp::List& law,
                                     double chance) {
  Rcpp::NumericVector values = Rcpp::clone(means);
  std::vector<int> trials;
  if (Rf_xlength(law["trials"]) > 1) {
    for (const double own : Rcpp::NumericVector(law["trials"])) {
      if (own >= 1 && own <= INT_MAX) trials.push_back(static_cast<int>(own));
    }
    if (static_cast<R_xlen_t>(trials.size()) != values.size()) {
      throw InputError("To draw values, each dyad needs from 1 to 2^31 - 1 trials.");
    }
  }
  const std::uint64_t key = bind::draw_key();
  bind::Session session;
  simulate::draw_in_place(read_law(law), chance, trials.empty() ? nullptr : trials.data(), key,
                          session, values.begin(), values.size());
  return values;
}
