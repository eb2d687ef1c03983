#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <optional>
#include <utility>

#include "core/index/accumulation.h"
#include "core/index/entropy.h"
#include "core/index/indices.h"
#include "core/index/ties.h"
#include "core/index/trophic.h"

namespace exchnet::index {
namespace {

constexpr double kUndefined = std::numeric_limits<double>::quiet_NaN();
using NodeNumbers = std::vector<double>;  // one for each node of a web's side

// One web, and the work that several indices share.
struct MeasuredNodes {
  const Subsample& subsample;
  const Web web;
  const ModuleSearch& search;
  Stream& stream;
  Executor& executor;
  std::optional<Modules> found;
  mutable std::optional<Guild> ties;
  NodeNumbers found_levels;

  int sides() const { return subsample.survey->is_one_mode() ? 1 : 2; }

  // A one-mode web's nodes are their own partners, whichever way a link points.
  const Guild& guild(int side) const {
    if (sides() == 2) return web.guild[side];
    if (!ties) ties = ties_of(*subsample.survey, web);
    return *ties;
  }

  const NodeNumbers& levels() {
    if (found_levels.empty()) found_levels = trophic_levels(web.guild[1].partners.view(), executor);
    return found_levels;
  }

  const Modules& modules() {
    if (!found) found = find_modules(*subsample.survey, web, search, stream, executor);
    return *found;
  }
  Index module_of(int side, Index node) { return modules().label[side][guild(side).node[node]]; }

  template <typename Value>
  NodeNumbers for_each_node(int side, const Value& value) const {
    NodeNumbers values(guild(side).size());
    for (Index node = 0; node < guild(side).size(); ++node) values[node] = value(node);
    return values;
  }

  // The sum of term(partner, value) over each node's links.
  template <typename Term>
  NodeNumbers link_sums(int side, const Term& term) const {
    return for_each_node(side, [&](Index node) {
      double sum = 0;
      guild(side).for_each_link(
          node, [&](Index partner, double value) { sum += term(node, partner, value); });
      return sum;
    });
  }

  // Appends a value for each of the survey's nodes on a side: `absent` for those the web lacks.
  void append(int side, const NodeNumbers& values, double absent, std::vector<double>& all) const {
    const SparseMatrix& links = subsample.survey->links;
    const std::size_t first = all.size();
    all.resize(first + (side == 0 ? links.rows : links.columns), absent);
    for (Index node = 0; node < guild(side).size(); ++node) {
      all[first + guild(side).node[node]] = values[node];
    }
  }
};

NodeNumbers link_counts(const Guild& guild) {
  NodeNumbers counts(guild.size());
  for (Index node = 0; node < guild.size(); ++node) counts[node] = guild.degree(node);
  return counts;
}

NodeNumbers degrees(MeasuredNodes& m, int side) {
  if (m.subsample.survey->type != NetworkType::directed) return link_counts(m.web.guild[side]);
  return m.for_each_node(
      side, [&](Index node) { return m.web.guild[0].degree(node) + m.web.guild[1].degree(node); });
}

NodeNumbers transitivities(MeasuredNodes& m, int side) {
  const Wedges wedges = count_wedges(m.guild(side), m.executor);
  return m.for_each_node(side, [&](Index node) { return wedges.closed[node] / wedges.all[node]; });
}

NodeNumbers strengths(MeasuredNodes& m, int side) {
  if (m.sides() == 1) return m.guild(side).total;
  return m.link_sums(side, [&](Index /*node*/, Index partner, double value) {
    return value / m.guild(1 - side).total[partner];
  });
}

NodeNumbers participations(MeasuredNodes& m, int side) {
  const Guild& guild = m.guild(side);
  std::vector<double> weight(m.modules().count, 0.0);
  return m.for_each_node(side, [&](Index node) {
    guild.for_each_link(node, [&](Index partner, double value) {
      weight[m.module_of(1 - side, partner)] += value;
    });
    double concentration = 0;
    guild.for_each_link(node, [&](Index partner, double /*value*/) {
      const double sum = std::exchange(weight[m.module_of(1 - side, partner)], 0.0);
      concentration += std::pow(sum / guild.total[node], 2);
    });
    return std::max(1 - concentration, 0.0);
  });
}

NodeNumbers standardised_weights(MeasuredNodes& m, int side) {
  const NodeNumbers inside = m.link_sums(side, [&](Index node, Index partner, double value) {
    return m.module_of(side, node) == m.module_of(1 - side, partner) ? value : 0;
  });
  struct Moments {
    double count = 0;
    double mean = 0;
    double squares = 0;
  };
  std::vector<Moments> modules(m.modules().count);
  for (Index node = 0; node < m.guild(side).size(); ++node) {
    Moments& own = modules[m.module_of(side, node)];
    const double deviation = inside[node] - own.mean;
    own.mean += deviation / ++own.count;
    own.squares += deviation * (inside[node] - own.mean);
  }
  return m.for_each_node(side, [&](Index node) {
    const Moments& own = modules[m.module_of(side, node)];
    return own.squares > 0 ? (inside[node] - own.mean) / std::sqrt(own.squares / (own.count - 1))
                           : kUndefined;
  });
}

// The partners seen, over Chao's bound for all of them.
NodeNumbers completenesses(MeasuredNodes& m, int side) {
  const Survey& survey = *m.subsample.survey;
  const Frequencies frequencies(m.subsample);
  SparseMatrix by_node = survey.links;
  by_node.value = frequencies.links;
  if (side == 0) by_node = transpose(by_node);
  return m.for_each_node(side, [&](Index node) {
    const Index own = m.guild(side).node[node];
    const Accumulation partners({by_node.value.begin() + by_node.start[own],
                                 by_node.value.begin() + by_node.start[own + 1]},
                                frequencies.nodes[side][own]);
    if (partners.draws() < 2) return kUndefined;
    return partners.seen() / partners.kinds_at(std::numeric_limits<double>::infinity());
  });
}

struct NodeIndex {
  NodeNumbers (*compute)(MeasuredNodes&, int side);
  double without_links;
};

const std::map<std::string, NodeIndex>& known_node_indices() {
  static const std::map<std::string, NodeIndex> known{
      {"degree", {degrees, 0}},
      {"strength", {strengths, 0}},
      {"d_prime",
       {[](MeasuredNodes& m, int side) { return node_specialisations(m.web, side); }, kUndefined}},
      {"partner_diversity",
       {[](MeasuredNodes& m, int side) { return partner_entropies(m.guild(side)); }, kUndefined}},
      {"c", {participations, kUndefined}},
      {"z", {standardised_weights, kUndefined}},
      {"completeness", {completenesses, kUndefined}},
      {"out_degree", {[](MeasuredNodes& m, int) { return link_counts(m.web.guild[0]); }, 0}},
      {"in_degree", {[](MeasuredNodes& m, int) { return link_counts(m.web.guild[1]); }, 0}},
      {"transitivity", {transitivities, kUndefined}},
      {"trophic_level", {[](MeasuredNodes& m, int) { return m.levels(); }, kUndefined}},
      {"omnivory",
       {[](MeasuredNodes& m, int) {
          return omnivories(m.web.guild[1].partners.view(), m.levels());
        },
        kUndefined}}};
  return known;
}

}  // namespace

Statistic node_indices(const std::vector<std::string>& names, const ModuleSearch& search,
                       Executor& executor) {
  std::vector<NodeIndex> indices;
  indices.reserve(names.size());
  for (const std::string& name : names) indices.push_back(known_node_indices().at(name));
  return [indices, search, &executor](const Subsample& subsample, Stream& stream) {
    MeasuredNodes measured{subsample, Web(subsample), search, stream, executor, {}, {}, {}};
    std::vector<double> values;
    for (const NodeIndex& index : indices) {
      for (int side = 0; side < measured.sides(); ++side) {
        measured.append(side, index.compute(measured, side), index.without_links, values);
      }
    }
    return values;
  };
}

Statistic module_agreement(const Modules& modules, Executor& executor) {
  return [&modules, &executor](const Subsample& subsample, Stream& stream) {
    // From scratch, since a search that starts at the answer would flatter it.
    const ModuleSearch search = ModuleSearch::quick(subsample.survey->links.size());
    MeasuredNodes m{subsample, Web(subsample), search, stream, executor, {}, {}, {}};
    const auto before = [&](int side, Index node) {
      return modules.label[side][m.guild(side).node[node]];
    };
    std::map<std::pair<Index, Index>, double> shared;
    for (int side = 0; side < m.sides(); ++side) {
      for (Index node = 0; node < m.guild(side).size(); ++node) {
        shared[{before(side, node), m.module_of(side, node)}] += m.guild(side).total[node];
      }
    }
    // Heaviest first, and one to one, so that a merger counts against the lighter module.
    std::vector<std::pair<std::pair<Index, Index>, double>> pairs(shared.begin(), shared.end());
    std::stable_sort(pairs.begin(), pairs.end(),
                     [](const auto& a, const auto& b) { return a.second > b.second; });
    std::vector<Index> heir(modules.count, -1);
    std::vector<char> taken(m.modules().count, 0);
    for (const auto& [pair, weight] : pairs) {
      if (heir[pair.first] >= 0 || taken[pair.second] != 0) continue;
      heir[pair.first] = pair.second;
      taken[pair.second] = 1;
    }
    std::vector<double> values;
    for (int side = 0; side < m.sides(); ++side) {
      const auto agrees = [&](Index node) {
        return static_cast<double>(heir[before(side, node)] == m.module_of(side, node));
      };
      m.append(side, m.for_each_node(side, agrees), kUndefined, values);
    }
    return values;
  };
}

}  // namespace exchnet::index
