#include "core/index/survey.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/base/orders.h"

namespace exchnet::index {

namespace {

SparseMatrix above_diagonal(const SparseMatrix& matrix) {
  SparseMatrix upper(matrix.rows, matrix.columns);
  for (Index column = 0; column < matrix.columns; ++column) {
    for (Index k = matrix.start[column]; k < matrix.start[column + 1]; ++k) {
      if (matrix.index[k] < column) upper.add(matrix.index[k], matrix.value[k]);
    }
    upper.close_column();
  }
  return upper;
}

// For each side, a node's number among those with links, or -1.
std::array<std::vector<Index>, 2> number_linked(const Survey& survey,
                                                const std::vector<double>& values) {
  const SparseMatrix& all = survey.links;
  std::array<std::vector<Index>, 2> place{std::vector<Index>(all.rows, -1),
                                          std::vector<Index>(all.columns, -1)};
  std::vector<Index>& of_columns = place[survey.is_one_mode() ? 0 : 1];
  for (Index column = 0; column < all.columns; ++column) {
    for (Index k = all.start[column]; k < all.start[column + 1]; ++k) {
      if (values[k] > 0) place[0][all.index[k]] = of_columns[column] = 0;
    }
  }
  if (survey.is_one_mode()) place[1] = place[0];
  for (std::vector<Index>& side : place) {
    Index count = 0;
    for (Index& own : side) own = own < 0 ? -1 : count++;
  }
  return place;
}

}  // namespace

Survey::Survey(SparseMatrix summed, NetworkType own_type)
    : type(own_type),
      links(type == NetworkType::undirected ? above_diagonal(summed) : std::move(summed)),
      first{0, links.size()},
      link(in_order(links.size())),
      value(links.value) {}

void Survey::set_units(Index count, const std::vector<Index>& units, const std::vector<Index>& rows,
                       const std::vector<Index>& columns, const std::vector<double>& values) {
  const auto require = [](bool sound) {
    if (!sound) throw InputError("The network's sampling units do not match its links.");
  };
  const std::size_t entries = values.size();
  require(units.size() == entries && rows.size() == entries && columns.size() == entries &&
          std::is_sorted(units.begin(), units.end()));
  has_units = true;
  value.clear();
  link.clear();
  first.assign(count + 1, 0);
  for (std::size_t k = 0; k < entries; ++k) {
    require(units[k] >= 1 && units[k] <= count && rows[k] >= 1 && columns[k] >= 1 &&
            columns[k] <= links.columns && values[k] > 0);
    if (type == NetworkType::undirected && rows[k] > columns[k]) continue;
    link.push_back(links.view().find(rows[k] - 1, columns[k] - 1));
    value.push_back(values[k]);
    require(link.back() >= 0);
    ++first[units[k]];
  }
  std::partial_sum(first.begin(), first.end(), first.begin());
}

Subsample::Subsample(const Survey& whole)
    : survey(&whole), value(whole.value), units(in_order(whole.units())) {}

std::vector<double> Subsample::link_values() const {
  std::vector<double> sums(survey->links.size(), 0.0);
  for (std::size_t entry = 0; entry < value.size(); ++entry) {
    sums[survey->link[entry]] += value[entry];
  }
  return sums;
}

Web::Web(const Subsample& subsample) {
  const Survey& survey = *subsample.survey;
  const SparseMatrix& all = survey.links;
  const std::vector<double> values = subsample.link_values();
  auto& [rows, columns] = guild;

  const auto place = number_linked(survey, values);
  for (const int side : {0, 1}) {
    for (Index node = 0; node < static_cast<Index>(place[side].size()); ++node) {
      if (place[side][node] >= 0) guild[side].node.push_back(node);
    }
  }

  SparseMatrix& kept = columns.partners;
  kept.index.reserve(all.size());
  kept.value.reserve(all.size());
  for (const Index column : columns.node) {
    for (Index k = all.start[column]; k < all.start[column + 1]; ++k) {
      if (values[k] == 0) continue;
      const double rate = survey.exposure.empty() ? values[k] : values[k] / survey.exposure[k];
      whole = whole && rate == std::floor(rate);
      kept.add(place[0][all.index[k]], rate);
    }
    kept.close_column();
  }
  kept.rows = rows.size();
  kept.columns = columns.size();
  if (survey.type == NetworkType::undirected) kept = add(kept, transpose(kept));
  rows.partners = transpose(kept);
  for (Guild& own : guild) {
    own.total.assign(own.size(), 0.0);
    for (Index node = 0; node < own.size(); ++node) {
      own.for_each_link(node, [&](Index /*partner*/, double rate) { own.total[node] += rate; });
    }
  }
  total = std::accumulate(columns.total.begin(), columns.total.end(), 0.0);
  // Past 2^53 a double cannot count single visits.
  whole = whole && survey.exposure.empty() && total < 0x1p53;

  dyads = static_cast<double>(rows.size()) * (columns.size() - (survey.is_one_mode() ? 1 : 0));
  const SparseMatrix& unobserved = survey.unobserved;
  if (unobserved.columns == 0) return;
  for (const Index column : columns.node) {
    for (Index k = unobserved.start[column]; k < unobserved.start[column + 1]; ++k) {
      if (place[0][unobserved.index[k]] >= 0) --dyads;
    }
  }
}

SparseMatrix add(const SparseMatrix& first, const SparseMatrix& second) {
  SparseMatrix sum(first.rows, first.columns);
  sum.index.reserve(first.index.size() + second.index.size());
  sum.value.reserve(sum.index.capacity());
  for (Index column = 0; column < sum.columns; ++column) {
    Index a = first.start[column];
    Index b = second.start[column];
    while (true) {
      const Index row_a = a < first.start[column + 1] ? first.index[a] : sum.rows;
      const Index row_b = b < second.start[column + 1] ? second.index[b] : sum.rows;
      const Index row = std::min(row_a, row_b);
      if (row == sum.rows) break;
      sum.add(row, (row_a == row ? first.value[a++] : 0) + (row_b == row ? second.value[b++] : 0));
    }
    sum.close_column();
  }
  return sum;
}

}  // namespace exchnet::index
