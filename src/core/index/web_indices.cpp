#include <cmath>
#include <limits>
#include <map>
#include <numeric>
#include <optional>

#include "core/index/entropy.h"
#include "core/index/extinction.h"
#include "core/index/indices.h"
#include "core/index/overlap.h"
#include "core/index/ties.h"
#include "core/index/trophic.h"

namespace exchnet::index {
namespace {

double sum_of(const std::vector<double>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0);
}

// One web, and the work that several indices share.
struct Measured {
  const Survey& survey;
  const Web web;
  const ModuleSearch& search;
  Stream& stream;
  Executor& executor;
  std::array<std::optional<Overlap>, 2> overlaps;
  std::vector<double> found_levels;

  const Overlap& pairs_of(int side) {
    if (!overlaps[side]) overlaps[side] = overlap(web, side, executor);
    return *overlaps[side];
  }

  double nestedness(double Overlap::*score) {
    return 100 * (pairs_of(0).*score + pairs_of(1).*score) /
           (pairs_of(0).pairs + pairs_of(1).pairs);
  }

  double pair_mean(int side, double Overlap::*score) {
    return pairs_of(side).*score / pairs_of(side).pairs;
  }

  // The effective number of partners of the node that makes a random visit.
  double effective_partners(int side) const {
    const Guild& guild = web.guild[side];
    const std::vector<double> entropies = partner_entropies(guild);
    double sum = 0;
    for (Index node = 0; node < guild.size(); ++node) {
      sum += guild.total[node] * std::exp(entropies[node]);
    }
    return sum / web.total;
  }

  double transitivity() const {
    const Wedges wedges = count_wedges(ties_of(survey, web), executor);
    return sum_of(wedges.closed) / sum_of(wedges.all);
  }

  const std::vector<double>& levels() {
    if (found_levels.empty()) found_levels = trophic_levels(web.guild[1].partners.view(), executor);
    return found_levels;
  }

  double mean_omnivory() {
    const Guild& consumers = web.guild[1];
    const std::vector<double> variances = omnivories(consumers.partners.view(), levels());
    double sum = 0;
    double count = 0;
    for (Index node = 0; node < consumers.size(); ++node) {
      if (consumers.degree(node) == 0) continue;
      sum += variances[node];
      ++count;
    }
    return sum / count;
  }

  double rows() const { return web.guild[0].size(); }
  double columns() const { return web.guild[1].size(); }
};

using WebIndex = double (*)(Measured&);

const std::map<std::string, WebIndex>& known_indices() {
  static const std::map<std::string, WebIndex> known{
      {"connectance", [](Measured& m) { return m.web.links() / m.web.dyads; }},
      {"links_per_species", [](Measured& m) { return m.web.links() / (m.rows() + m.columns()); }},
      {"nodf", [](Measured& m) { return m.nestedness(&Overlap::nested); }},
      {"weighted_nodf", [](Measured& m) { return m.nestedness(&Overlap::dominated); }},
      {"h2", [](Measured& m) { return specialisation(m.web); }},
      {"modularity",
       [](Measured& m) {
         return find_modules(m.survey, m.web, m.search, m.stream, m.executor).modularity;
       }},
      {"generality", [](Measured& m) { return m.effective_partners(1); }},
      {"vulnerability", [](Measured& m) { return m.effective_partners(0); }},
      {"linkage_density",
       [](Measured& m) { return (m.effective_partners(0) + m.effective_partners(1)) / 2; }},
      {"interaction_evenness",
       [](Measured& m) { return link_entropy(m.web) / std::log(m.web.dyads); }},
      {"interaction_diversity", [](Measured& m) { return link_entropy(m.web); }},
      {"niche_overlap_rows", [](Measured& m) { return m.pair_mean(0, &Overlap::similarity); }},
      {"niche_overlap_columns", [](Measured& m) { return m.pair_mean(1, &Overlap::similarity); }},
      {"c_score_rows", [](Measured& m) { return m.pair_mean(0, &Overlap::checkerboard); }},
      {"c_score_columns", [](Measured& m) { return m.pair_mean(1, &Overlap::checkerboard); }},
      {"robustness_rows", [](Measured& m) { return robustness(m.web, 0); }},
      {"robustness_columns", [](Measured& m) { return robustness(m.web, 1); }},
      {"reciprocity", [](Measured& m) { return reciprocity(m.survey, m.web); }},
      {"transitivity", [](Measured& m) { return m.transitivity(); }},
      {"mean_trophic_level", [](Measured& m) { return sum_of(m.levels()) / m.rows(); }},
      {"omnivory", [](Measured& m) { return m.mean_omnivory(); }}};
  return known;
}

}  // namespace

Statistic web_indices(const std::vector<std::string>& names, const ModuleSearch& search,
                      Executor& executor) {
  std::vector<WebIndex> indices;
  indices.reserve(names.size());
  for (const std::string& name : names) indices.push_back(known_indices().at(name));
  return [indices, search, &executor](const Subsample& subsample, Stream& stream) {
    std::vector<double> values(indices.size(), std::numeric_limits<double>::quiet_NaN());
    if (indices.empty()) return values;
    Measured measured{*subsample.survey, Web(subsample), search, stream, executor, {}, {}};
    if (measured.web.links() == 0) return values;
    for (std::size_t k = 0; k < indices.size(); ++k) values[k] = indices[k](measured);
    return values;
  };
}

}  // namespace exchnet::index
