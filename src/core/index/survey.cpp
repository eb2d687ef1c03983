#include "core/index/survey.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/base/orders.h"

namespace exchnet::index {

Survey::Survey(SparseMatrix summed)
    : links(std::move(summed)),
      first{0, links.size()},
      link(in_order(links.size())),
      value(links.value) {}

void Survey::set_units(Index count, const std::vector<Index>& units, const std::vector<Index>& rows,
                       const std::vector<Index>& columns, std::vector<double> values) {
  const auto require = [](bool sound) {
    if (!sound) throw InputError("The network's sampling units do not match its links.");
  };
  const std::size_t entries = values.size();
  require(units.size() == entries && rows.size() == entries && columns.size() == entries &&
          std::is_sorted(units.begin(), units.end()));
  has_units = true;
  value = std::move(values);
  first.assign(count + 1, 0);
  link.resize(entries);
  for (std::size_t k = 0; k < entries; ++k) {
    require(units[k] >= 1 && units[k] <= count && rows[k] >= 1 && columns[k] >= 1 &&
            columns[k] <= links.columns && value[k] > 0);
    link[k] = links.view().find(rows[k] - 1, columns[k] - 1);
    require(link[k] >= 0);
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

  std::vector<Index> place(all.rows, -1);
  for (Index k = 0; k < all.size(); ++k) {
    if (values[k] > 0) place[all.index[k]] = 0;
  }
  for (Index row = 0; row < all.rows; ++row) {
    if (place[row] < 0) continue;
    place[row] = rows.size();
    rows.node.push_back(row);
  }

  SparseMatrix& kept = columns.partners;
  kept.index.reserve(all.size());
  kept.value.reserve(all.size());
  rows.total.assign(rows.size(), 0.0);
  for (Index column = 0; column < all.columns; ++column) {
    double sum = 0;
    for (Index k = all.start[column]; k < all.start[column + 1]; ++k) {
      if (values[k] == 0) continue;
      const double rate = survey.exposure.empty() ? values[k] : values[k] / survey.exposure[k];
      whole = whole && rate == std::floor(rate);
      kept.add(place[all.index[k]], rate);
      rows.total[place[all.index[k]]] += rate;
      sum += rate;
    }
    if (sum == 0) continue;
    kept.close_column();
    columns.node.push_back(column);
    columns.total.push_back(sum);
    total += sum;
  }
  kept.rows = rows.size();
  kept.columns = columns.size();
  rows.partners = transpose(kept);
  // Past 2^53 a double cannot count single visits.
  whole = whole && survey.exposure.empty() && total < 0x1p53;

  dyads = static_cast<double>(rows.size()) * columns.size();
  const SparseMatrix& unobserved = survey.unobserved;
  if (unobserved.columns == 0) return;
  for (const Index column : columns.node) {
    for (Index k = unobserved.start[column]; k < unobserved.start[column + 1]; ++k) {
      if (place[unobserved.index[k]] >= 0) --dyads;
    }
  }
}

}  // namespace exchnet::index
