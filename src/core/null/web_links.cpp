#include "core/null/web_links.h"

#include <algorithm>
#include <boost/random/binomial_distribution.hpp>
#include <numeric>
#include <tuple>

namespace exchnet::null {

Links list_links(const SparseMatrix& matrix) {
  Links links;
  links.reserve(matrix.size());
  for (Index column = 0; column < matrix.columns; ++column) {
    for (Index k = matrix.start[column]; k < matrix.start[column + 1]; ++k) {
      links.push_back({{matrix.index[k], column}, matrix.value[k]});
    }
  }
  return links;
}

SparseMatrix in_survey(Links links, const index::Survey& survey, const index::Web& web) {
  std::sort(links.begin(), links.end(), [](const Link& a, const Link& b) {
    return std::tie(a.node[1], a.node[0]) < std::tie(b.node[1], b.node[0]);
  });
  SparseMatrix matrix(survey.links.rows, survey.links.columns);
  auto link = links.begin();
  for (Index column = 0; column < matrix.columns; ++column) {
    for (; link != links.end() && web.guild[1].node[link->node[1]] == column; ++link) {
      matrix.add(web.guild[0].node[link->node[0]], link->value);
    }
    matrix.close_column();
  }
  return matrix;
}

std::vector<double> deal(double total, const std::vector<double>& weights, Stream& stream) {
  // Each item's sum with those after it, which is then overwritten by its count.
  std::vector<double> counts(weights.size());
  std::partial_sum(weights.rbegin(), weights.rend(), counts.rbegin());
  auto left = static_cast<Offset>(total);
  for (std::size_t item = 0; item < weights.size(); ++item) {
    const double chance = weights[item] > 0 ? weights[item] / counts[item] : 0;
    const Offset count = boost::random::binomial_distribution<Offset>(left, chance)(stream);
    counts[item] = static_cast<double>(count);
    left -= count;
  }
  return counts;
}

}  // namespace exchnet::null
