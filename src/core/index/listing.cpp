#include "core/index/listing.h"

#include <algorithm>
#include <limits>
#include <memory>

#include "core/base/orders.h"
#include "core/ustat/weights.h"

namespace exchnet::index {
namespace {

// The entries among some nodes. `values` is empty for a pattern, and its zeros are left out.
SparseMatrix among(const SparseMatrix& matrix, const std::vector<double>& values,
                   const std::array<std::vector<Index>, 2>& nodes) {
  const auto& [rows, columns] = nodes;
  std::vector<Index> place(matrix.rows, -1);
  for (std::size_t k = 0; k < rows.size(); ++k) place[rows[k]] = static_cast<Index>(k);
  SparseMatrix kept(static_cast<Index>(rows.size()), static_cast<Index>(columns.size()));
  for (const Index column : columns) {
    for (Index k = matrix.start[column]; k < matrix.start[column + 1]; ++k) {
      const Index row = place[matrix.index[k]];
      if (row >= 0 && values.empty()) kept.add(row);
      if (row >= 0 && !values.empty() && values[k] > 0) kept.add(row, values[k]);
    }
    kept.close_column();
  }
  return kept;
}

}  // namespace

std::array<std::vector<Index>, 2> Listing::nodes(const Survey& survey,
                                                 const std::vector<double>& values,
                                                 Stream& stream) const {
  const SparseMatrix& links = survey.links;
  const int last = survey.is_one_mode() ? 0 : 1;
  std::array<std::vector<int>, 2> is_listed = stays;
  for (Index column = 0; column < links.columns; ++column) {
    for (Index k = links.start[column]; k < links.start[column + 1]; ++k) {
      if (values[k] > 0) is_listed[0].at(links.index[k]) = is_listed[last].at(column) = 1;
    }
  }
  std::array<std::vector<Index>, 2> listed;
  for (int side = 0; side <= last; ++side) {
    std::vector<Index>& own = listed[side];
    for (Index node = 0; node < (side == 0 ? links.rows : links.columns); ++node) {
      if (is_listed[side].at(node) != 0) own.push_back(node);
    }
    if (static_cast<Index>(own.size()) <= most[side]) continue;
    shuffle_range(own.begin(), own.end(), stream);
    own.resize(most[side]);
    std::sort(own.begin(), own.end());
  }
  if (survey.is_one_mode()) listed[1] = listed[0];
  return listed;
}

Statistic weight_moments(const Listing& listing, Executor& executor) {
  constexpr int kOrder = 2;
  const auto kernels = std::make_shared<ustat::KernelSet>(
      ustat::Specification{ustat::weight_kernels(kOrder), {false}, false, false});
  return [listing, kernels, &executor](const Subsample& subsample, Stream& stream) {
    const Survey& survey = *subsample.survey;
    std::vector<double> values = subsample.link_values();
    const auto nodes = listing.nodes(survey, values, stream);
    for (std::size_t k = 0; k < survey.exposure.size(); ++k) {
      values[k] /= survey.exposure[k] * subsample.share;
    }
    SparseMatrix rates = among(survey.links, values, nodes);
    if (rates.size() == 0) {
      return std::vector<double>(2 * kOrder - 1, std::numeric_limits<double>::quiet_NaN());
    }
    // The moments have no unit, and extreme values would overflow in their products.
    const double unit = *std::max_element(rates.value.begin(), rates.value.end());
    for (double& rate : rates.value) rate /= unit;

    const bool is_complete = survey.unobserved.columns == 0;
    const SparseMatrix missing = is_complete ? SparseMatrix() : among(survey.unobserved, {}, nodes);
    const Mask mask{is_complete ? MaskForm::complete : MaskForm::missing, rates.rows, rates.columns,
                    false, missing.view()};
    const ustat::Cells cells{rates.rows,         rates.columns,          rates.start.data(),
                             rates.index.data(), {{rates.value.data()}}, false};
    return ustat::weight_moments(kernels->evaluate(cells, mask, executor).estimate, 1, kOrder,
                                 unit);
  };
}

}  // namespace exchnet::index
