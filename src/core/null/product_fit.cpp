#include "core/null/product_fit.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "core/base/maths.h"

namespace exchnet::null {
namespace {

double sum(const std::vector<double>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0);
}

Weights node_totals(const SparseMatrix& values) {
  Weights totals{std::vector<double>(values.rows), std::vector<double>(values.columns)};
  for (Index column = 0; column < values.columns; ++column) {
    for (Index k = values.start[column]; k < values.start[column + 1]; ++k) {
      totals.rows[values.index[k]] += values.value[k];
      totals.columns[column] += values.value[k];
    }
  }
  return totals;
}

// Sums over the unlisted dyads are differences, which lose all their digits if the means are large.
bool has_large_means(const SparseMatrix& links) {
  constexpr double kLargestMeanSquare = 1e4;
  const Weights totals = node_totals(links);
  const auto squares = [](const std::vector<double>& side) {
    return std::inner_product(side.begin(), side.end(), side.begin(), 0.0) / sum(side);
  };
  return squares(totals.rows) * squares(totals.columns) >
         kLargestMeanSquare * links.rows * links.columns;
}

// One side's weights, rounded to 1% so that few are distinct.
struct Levels {
  explicit Levels(const std::vector<double>& weights) {
    std::map<double, Index> places;
    for (const double weight : weights) {
      const double rounded = std::exp(std::round(100 * std::log(weight)) / 100);
      const auto [place, added] = places.try_emplace(rounded, static_cast<Index>(value.size()));
      if (added) {
        value.push_back(rounded);
        nodes.push_back(0);
      }
      of_node.push_back(place->second);
      ++nodes[place->second];
    }
  }

  template <typename Value>
  std::vector<Value> by_node(const std::vector<Value>& by_level) const {
    std::vector<Value> values;
    values.reserve(of_node.size());
    for (const Index level : of_node) values.push_back(by_level[level]);
    return values;
  }

  std::vector<double> value;
  std::vector<double> nodes;
  std::vector<Index> of_node;
};

class DispersionLikelihood {
 public:
  DispersionLikelihood(const DyadTable& table, const Weights& weights, bool rows_fitted)
      : table_(table),
        rows_(weights.rows),
        columns_(weights.columns),
        weights_(table.unlisted == 0
                     ? weights
                     : Weights{rows_.by_node(rows_.value), columns_.by_node(columns_.value)}),
        rows_fitted_(rows_fitted) {
    for (const double value : table.values.value) {
      if (value > 0) ++counts_[value];
    }
  }

  double operator()(double log_excess) const {
    const double excess = std::exp(log_excess);
    const double size = 1 / excess;
    double total = 0;
    for (const auto& [value, count] : counts_) {
      total += count * (value * log_excess + log_gamma(value + size) - log_gamma(size));
    }
    Weights information = as_if_all_zero(excess, total);
    table_.for_each([&](Index k, Index row, Index column) {
      const double unit = weights_.rows[row] * weights_.columns[column];
      const double listed = table_.exposure[k] - table_.unlisted;
      // A link among unlisted zeros has been counted as one of them, and a missing dyad too.
      const double mean = table_.unlisted == 0 ? unit * table_.exposure[k] : unit;
      const double times = table_.unlisted == 0 ? 1 : listed;
      total -= (table_.values.value[k] + times * size) * std::log1p(excess * mean);
      information.rows[row] += times * mean / (1 + excess * mean);
      information.columns[column] += times * mean / (1 + excess * mean);
    });
    if (!rows_fitted_) information.rows.clear();
    for (const std::vector<double>* side : {&information.rows, &information.columns}) {
      for (const double own : *side) total -= own > 0 ? std::log(own) / 2 : 0;
    }
    return total;
  }

 private:
  // Adds the likelihood of a 0 in every dyad of a table that leaves its zeros unlisted, and returns
  // the information on each node's weight.
  Weights as_if_all_zero(double excess, double& total) const {
    Weights information{std::vector<double>(rows_.value.size()),
                        std::vector<double>(columns_.value.size())};
    for (std::size_t q = 0; table_.unlisted != 0 && q < columns_.value.size(); ++q) {
      for (std::size_t p = 0; p < rows_.value.size(); ++p) {
        const double mean = rows_.value[p] * columns_.value[q];
        total -= rows_.nodes[p] * columns_.nodes[q] * std::log1p(excess * mean) / excess;
        information.rows[p] += columns_.nodes[q] * mean / (1 + excess * mean);
        information.columns[q] += rows_.nodes[p] * mean / (1 + excess * mean);
      }
    }
    return {rows_.by_node(information.rows), columns_.by_node(information.columns)};
  }

  const DyadTable& table_;
  Levels rows_;
  Levels columns_;
  Weights weights_;
  bool rows_fitted_;
  std::map<double, double> counts_;
};

}  // namespace

DyadTable sparse_table(const SparseMatrix& links, const SparseMatrix& missing) {
  DyadTable table{SparseMatrix(links.rows, links.columns), {}, 1};
  const auto add = [&](Index row, double value, double exposure) {
    table.values.add(row, value);
    table.exposure.push_back(exposure);
  };
  for (Index column = 0; column < links.columns; ++column) {
    Index link = links.start[column];
    const Index end = links.start[column + 1];
    for (Index k = missing.start[column]; k < missing.start[column + 1]; ++k) {
      for (; link < end && links.index[link] <= missing.index[k]; ++link) {
        if (links.index[link] < missing.index[k]) add(links.index[link], links.value[link], 1);
      }
      add(missing.index[k], 0, 0);
    }
    for (; link < end; ++link) add(links.index[link], links.value[link], 1);
    table.values.close_column();
  }
  return table;
}

DyadTable tabulate_dyads(const Network& network) {
  const SparseMatrix linked = links(network);
  const Mask& mask = network.mask;
  if (network.effort.dyads == nullptr &&
      4 * (linked.size() + mask.missing_count()) < mask.dyad_count() && !has_large_means(linked)) {
    return sparse_table(linked, missing_dyads(network));
  }
  return tabulate_observed(network);
}

DyadTable tabulate_observed(const Network& network) {
  constexpr Offset kMostListed = 100'000'000;
  if (network.mask.observed_count() > kMostListed) {
    throw LimitError(
        "With dense links, very large counts or effort by dyad, the limit is 100 million observed "
        "dyads. Use a random subset of the nodes.");
  }
  DyadTable table{observed_dyads(network), {}, 0};
  table.exposure.assign(table.values.size(), 1);
  if (network.effort.dyads != nullptr) {
    table.for_each([&](Index k, Index row, Index column) {
      table.exposure[k] = network.effort.dyads[network.cell(row, column)];
    });
  }
  set_links(table, links(network), {});
  return table;
}

void set_links(DyadTable& table, const SparseMatrix& links, const SparseMatrix& missing) {
  if (table.unlisted != 0) {
    table = sparse_table(links, missing);
    return;
  }
  table.values.value.assign(table.values.size(), 0);
  Index link = 0;
  table.for_each([&](Index k, Index row, Index column) {
    if (link < links.start[column + 1] && links.index[link] == row) {
      table.values.value[k] = links.value[link++];
    }
  });
}

// Iterative proportional fitting. One round is exact if the exposure is itself of product form.
Weights fit_weights(const DyadTable& table, const std::vector<double>& given_rows) {
  constexpr int kMostRounds = 100;
  constexpr double kTolerance = 1e-8;
  const SparseMatrix& list = table.values;
  const Weights totals = node_totals(list);
  const auto ratio = [](double total, double expected) { return total > 0 ? total / expected : 0; };
  Weights weights{given_rows.empty() ? totals.rows : given_rows, totals.columns};
  std::vector<double> expected(list.rows);
  for (int round = 0; round < kMostRounds; ++round) {
    const double unlisted_rows = table.unlisted * sum(weights.rows);
    std::fill(expected.begin(), expected.end(), 0.0);
    for (Index column = 0; column < list.columns; ++column) {
      double exposed = unlisted_rows;
      for (Index k = list.start[column]; k < list.start[column + 1]; ++k) {
        exposed += (table.exposure[k] - table.unlisted) * weights.rows[list.index[k]];
      }
      const double weight = weights.columns[column] = ratio(totals.columns[column], exposed);
      for (Index k = list.start[column]; k < list.start[column + 1]; ++k) {
        expected[list.index[k]] += (table.exposure[k] - table.unlisted) * weight;
      }
    }
    if (!given_rows.empty()) break;
    const double unlisted_columns = table.unlisted * sum(weights.columns);
    double misfit = 0;
    for (Index row = 0; row < list.rows; ++row) {
      misfit += std::abs(weights.rows[row] * (expected[row] + unlisted_columns) - totals.rows[row]);
      weights.rows[row] = ratio(totals.rows[row], expected[row] + unlisted_columns);
    }
    if (misfit <= kTolerance * sum(totals.rows)) break;
  }
  return weights;
}

double fit_overdispersion(const DyadTable& table, const Weights& weights, bool rows_fitted,
                          Executor& executor) {
  constexpr double kMostExcess = 100;
  constexpr int kBits = 9;
  double largest = 1;
  table.for_each([&](Index k, Index row, Index column) {
    largest = std::max(largest, table.exposure[k] * weights.rows[row] * weights.columns[column]);
  });
  // Below this, even the largest mean has a Poisson variance to within 1%.
  const double least = std::log(0.01 / largest);
  const DispersionLikelihood likelihood(table, weights, rows_fitted);
  const auto polled = [&](double log_excess) {
    executor.poll();
    return likelihood(log_excess);
  };
  const auto [best, height] = maximise(polled, least, std::log(kMostExcess), kBits);
  return height > likelihood(least) ? std::exp(best) : 0;
}

}  // namespace exchnet::null
