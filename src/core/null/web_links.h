// What the null models of an index share: a web as a list of links.
#pragma once

#include <array>
#include <functional>
#include <vector>

#include "core/base/executor.h"
#include "core/index/survey.h"

namespace exchnet::null {

struct Link {
  std::array<Index, 2> node;  // row and column, as the web numbers them
  double value;
};
using Links = std::vector<Link>;

// Draws one null web. It may be called from several threads at once.
using WebModel = std::function<Links(const index::Web&, Stream&, Executor&)>;

Links list_links(const SparseMatrix& matrix);

// The links, on all the nodes of the web's survey.
SparseMatrix in_survey(Links links, const index::Survey& survey, const index::Web& web);

// A multinomial draw.
std::vector<double> deal(double total, const std::vector<double>& weights, Stream& stream);

}  // namespace exchnet::null
