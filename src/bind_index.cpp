// Indices of one site, with their values in the resamples.
#include "bind_common.h"

#include "core/base/stage.h"
#include "core/index/accumulation.h"
#include "core/index/extinction.h"
#include "core/index/indices.h"
#include "core/index/listing.h"
#include "core/index/rarefy.h"
#include "core/index/resample.h"
#include "core/index/trophic.h"
#include "core/null/abundance.h"
#include "core/null/margins.h"
#include "core/null/switching.h"

using namespace exchnet;
using index::Statistic;
using index::Subsample;
using index::Survey;

namespace {

// Runs every task on the main thread, which alone may call R.
class MainThread final : public Executor {
 public:
  explicit MainThread(Executor& session) : session_(session) {}
  void for_each(std::size_t count, const Task& task) override {
    for (std::size_t k = 0; k < count; ++k) {
      poll();
      task(k, 0);
    }
  }
  int threads() const override { return 1; }
  void poll() override { session_.poll(); }
  void progress(const char* label, double fraction) override { session_.progress(label, fraction); }
  bool vectorised() const override { return session_.vectorised(); }

 private:
  Executor& session_;
};

Survey read_survey(const Rcpp::List& x) {
  const Network network = bind::read_network(x);
  Survey survey(links(network), network.type);
  if (Rcpp::as<double>(Rcpp::List(x["facts"])["missing"]) > 0) {
    survey.unobserved = missing_dyads(network);
  }
  for (Index column = 0; column < network.columns && network.effort.any(); ++column) {
    for (Index k = survey.links.start[column]; k < survey.links.start[column + 1]; ++k) {
      survey.exposure.push_back(network.exposure(survey.links.index[k], column));
    }
  }
  if (x.containsElementNamed("samples") && !Rf_isNull(x["samples"])) {
    const Rcpp::List samples = x["samples"];
    using Numbers = std::vector<Index>;
    survey.set_units(Rf_length(samples["names"]), Rcpp::as<Numbers>(samples["unit"]),
                     Rcpp::as<Numbers>(samples["row"]), Rcpp::as<Numbers>(samples["column"]),
                     Rcpp::as<std::vector<double>>(samples["value"]));
  }
  return survey;
}

// A line for each replicate.
Rcpp::NumericMatrix to_matrix(const index::Replicates& values, std::size_t terms) {
  Rcpp::NumericMatrix matrix(values.size(), terms);
  for (int line = 0; line < matrix.nrow(); ++line) {
    for (int term = 0; term < matrix.ncol(); ++term) matrix(line, term) = values[line][term];
  }
  return matrix;
}

// The `estimate`, and its values without each group of `samples` and of `links`: `groups` has the
// most of each.
Rcpp::List resampled(const Survey& survey, const Statistic& statistic,
                     const Rcpp::IntegerVector& groups, Executor& executor) {
  const std::uint64_t key = bind::draw_key();
  Stream stream(key, 0);
  const std::vector<double> estimate = statistic(Subsample(survey), stream);
  const int units = std::min<int>(groups["samples"], survey.units());
  const int links = groups["links"];
  const double share = static_cast<double>(units) / std::max(units + links, 1);
  const auto without = [&](index::Deleted deleted, int most, Stage stage) {
    return to_matrix(index::leave_out(survey, deleted, most, statistic, key, stage),
                     estimate.size());
  };
  return Rcpp::List::create(
      Rcpp::Named("estimate") = estimate,
      Rcpp::Named("samples") = without(index::Deleted::units, units, {executor, 0, share}),
      Rcpp::Named("links") = without(index::Deleted::links, links, {executor, share, 1}));
}

index::Modules best_modules(const Survey& survey, Executor& executor) {
  Stream stream(bind::draw_key(), 0);
  return index::find_modules(survey, index::Web(Subsample(survey)),
                             index::ModuleSearch::thorough(survey.links.size()), stream, executor);
}

index::ModuleLabels read_labels(const Rcpp::List& modules) {
  if (modules.size() == 0) return {};
  return {Rcpp::as<std::vector<Index>>(modules["rows"]),
          Rcpp::as<std::vector<Index>>(modules["columns"])};
}

// `standard` is empty, or has one item.
index::Standard read_standard(const Rcpp::List& standard) {
  if (standard.size() == 0) return {};
  using Measure = index::Standard::Measure;
  const auto name = Rcpp::as<std::string>(standard.names());
  return {name == "samples"  ? Measure::units
          : name == "visits" ? Measure::visits
                             : Measure::coverage,
          Rcpp::as<double>(standard[0])};
}

Statistic one_after_another(const Statistic& first, const Statistic& second) {
  return [first, second](const Subsample& subsample, Stream& stream) {
    std::vector<double> values = first(subsample, stream);
    const std::vector<double> more = second(subsample, stream);
    values.insert(values.end(), more.begin(), more.end());
    return values;
  };
}

// What an R function gives for a list that describes the subsample. Numbers count from 0.
Statistic of_callback(const Rcpp::Function& callback, const index::Listing& listing) {
  return [callback, listing](const Subsample& subsample, Stream& stream) {
    SparseMatrix kept = subsample.survey->links;
    kept.value = subsample.link_values();
    const auto [rows, columns] = listing.nodes(*subsample.survey, kept.value, stream);
    return Rcpp::as<std::vector<double>>(callback(
        Rcpp::List::create(Rcpp::Named("links") = bind::to_list(kept), Rcpp::Named("rows") = rows,
                           Rcpp::Named("columns") = columns, Rcpp::Named("units") = subsample.units,
                           Rcpp::Named("share") = subsample.share)));
  };
}

// The statistic that core_job() describes: the indices, then the weights' moments, then a callback.
class Job {
 public:
  Job(const Rcpp::List& x, const Rcpp::List& job)
      : survey(read_survey(x)),
        labels_(read_labels(job["modules"])),
        has_weights_(Rcpp::as<bool>(job["weights"])),
        has_callback_(!Rf_isNull(job["callback"])) {
    const Rcpp::List stays = job["stays"];
    const Rcpp::IntegerVector most = job["most"];
    const index::Listing listing{
        {Rcpp::as<std::vector<int>>(stays[0]), Rcpp::as<std::vector<int>>(stays[1])},
        {most[0], most[1]}};
    is_random_ = most[0] < survey.links.rows || most[1] < survey.links.columns;
    statistic = index::web_indices(
        Rcpp::as<std::vector<std::string>>(job["names"]),
        index::ModuleSearch::quick(survey.links.size(), labels_[0].empty() ? nullptr : &labels_),
        executor());
    if (has_weights_) {
      statistic = one_after_another(statistic, index::weight_moments(listing, executor()));
    }
    if (has_callback_) {
      statistic = one_after_another(statistic, of_callback(job["callback"], listing));
    }
  }

  Executor& executor() {
    return has_weights_ || has_callback_ ? static_cast<Executor&>(main_thread_) : session_;
  }
  index::Draws draws(int count) const { return {count, bind::draw_key(), is_random_}; }

  const Survey survey;
  Statistic statistic;

 private:
  bind::Session session_;
  MainThread main_thread_{session_};
  index::ModuleLabels labels_;
  bool has_weights_;
  bool has_callback_;
  bool is_random_ = false;
};

null::WebModel read_model(const std::string& name, const Survey& survey, const index::Web& web,
                          Executor& executor) {
  if (survey.is_one_mode()) {
    const null::Switching switching(web.guild[1].partners.view(), {}, executor);
    return [switching](const index::Web& /*web*/, Stream& stream, Executor& host) {
      return null::list_links(switching.draw(stream, host));
    };
  }
  if (name == "curveball") return null::traded_partners;
  if (!web.whole) throw InputError("This null model needs counts.");
  if (name == "r2dtable") return null::independent_visits;
  if (name == "vaznull") return null::proportional_links;
  return null::abundance_model(survey, web, bind::draw_key(), executor);
}

}  // namespace

// Modules are numbered from 0. `agreement` has a line for each of the `resamples`.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_modules(const Rcpp::List& x, int resamples, bool by_units) {
  bind::Session session;
  const Survey survey = read_survey(x);
  const index::Modules modules = best_modules(survey, session);
  const index::Replicates agreement = index::random_parts(
      survey, by_units ? index::Deleted::units : index::Deleted::links, resamples,
      index::module_agreement(modules, session), bind::draw_key(), session);
  return Rcpp::List::create(
      Rcpp::Named("rows") = modules.label[0], Rcpp::Named("columns") = modules.label[1],
      Rcpp::Named("modularity") = modules.modularity,
      Rcpp::Named("agreement") = to_matrix(
          agreement, survey.links.rows + (survey.is_one_mode() ? 0 : survey.links.columns)));
}

// [[Rcpp::export(rng = false)]]
Rcpp::List core_resample(const Rcpp::List& x, const Rcpp::List& job, const Rcpp::List& standard,
                         int draws, const Rcpp::IntegerVector& groups) {
  Job own(x, job);
  if (standard.size() > 0) {
    own.statistic =
        index::rarefied(own.statistic, read_standard(standard), own.draws(draws), own.executor());
  }
  return resampled(own.survey, own.statistic, groups, own.executor());
}

// A line for each subsample at the standard.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix core_subsamples(const Rcpp::List& x, const Rcpp::List& job,
                                    const Rcpp::List& standard, int draws) {
  Job own(x, job);
  const index::Replicates values =
      index::subsamples(Subsample(own.survey), own.statistic, read_standard(standard),
                        own.draws(draws), own.executor());
  return to_matrix(values, values.front().size());
}

// The sampling units, or the visits of a bare matrix, that a standard keeps.
// [[Rcpp::export(rng = false)]]
double core_standard_size(const Rcpp::List& x, const Rcpp::List& standard) {
  const Survey survey = read_survey(x);
  return read_standard(standard).size_for(Subsample(survey));
}

// The job has no modules, so that the web is searched for them no harder than the null webs are.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_null_indices(const Rcpp::List& x, const Rcpp::List& job, const std::string& model,
                             int replicates) {
  Job own(x, job);
  const index::Web web{Subsample(own.survey)};
  const null::WebModel draw = read_model(model, own.survey, web, own.executor());
  Stream first(bind::draw_key(), 0);
  const std::vector<double> observed = own.statistic(Subsample(own.survey), first);
  const index::Replicates values = index::run_replicates(
      replicates, bind::draw_key(), own.executor(), [&](Index /*replicate*/, Stream& stream) {
        const Survey drawn(null::in_survey(draw(web, stream, own.executor()), own.survey, web),
                           own.survey.type);
        return own.statistic(Subsample(drawn), stream);
      });
  return Rcpp::List::create(Rcpp::Named("observed") = observed,
                            Rcpp::Named("null") = to_matrix(values, observed.size()));
}

// [[Rcpp::export(rng = false)]]
Rcpp::List core_node_indices(const Rcpp::List& x, const std::vector<std::string>& names,
                             const Rcpp::List& modules, const Rcpp::IntegerVector& groups) {
  bind::Session session;
  const Survey survey = read_survey(x);
  const index::ModuleLabels labels = read_labels(modules);
  const auto search = index::ModuleSearch::quick(survey.links.size(), &labels);
  return resampled(survey, index::node_indices(names, search, session), groups, session);
}

// Of every node of a directed network, from its links as they are.
// [[Rcpp::export(rng = false)]]
std::vector<double> core_trophic_levels(const Rcpp::List& x) {
  bind::Session session;
  return index::trophic_levels(links(bind::read_network(x)).view(), session);
}

// For each multiple of the effort `at`: the coverage, links, rows and columns. Then, for each of
// `coverages`, the multiple that reaches it.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_completeness(const Rcpp::List& x, const std::vector<double>& at,
                             const std::vector<double>& coverages,
                             const Rcpp::IntegerVector& groups) {
  bind::Session session;
  return resampled(read_survey(x), index::completeness(at, coverages), groups, session);
}

// The sampling units, or the visits of a bare matrix, in which each node was seen.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_node_frequencies(const Rcpp::List& x) {
  const Survey survey = read_survey(x);
  const index::Frequencies frequencies{Subsample(survey)};
  return Rcpp::List::create(Rcpp::Named("rows") = frequencies.nodes[0],
                            Rcpp::Named("columns") = frequencies.nodes[1]);
}

// `removed` is 0 for the rows. They go in order of `ranks` plus `by_degree` times their degree.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_extinction(const Rcpp::List& x, int removed, const std::vector<double>& ranks,
                           double by_degree, const std::vector<double>& shares,
                           const Rcpp::IntegerVector& groups) {
  bind::Session session;
  return resampled(read_survey(x), index::survival(removed, ranks, by_degree, shares), groups,
                   session);
}
