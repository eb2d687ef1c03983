#include "core/ustat/run/cells.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <limits>

namespace exchnet::ustat {
namespace {

// The pattern of the cells where some layer is not 0. `places` gets where `cells` stores them.
SparseMatrix find_links(const Cells& cells, std::vector<Offset>& places) {
  SparseMatrix links(cells.rows, cells.columns);
  std::vector<int> linked;
  std::vector<Index> kept;
  for (Index column = 0; column < cells.columns; ++column) {
    const Offset first = cells.column_start(column);
    const auto length = static_cast<Index>(cells.column_start(column + 1) - first);
    linked.assign(length, 0);
    for (const BaseLayer layer : cells.layers) {
      for (Index k = 0; k < length; ++k) linked[k] += static_cast<int>(layer[first + k] != 0);
    }
    // No branch on the value, which is as good as random in a dense matrix.
    kept.resize(length);
    Index found = 0;
    for (Index k = 0; k < length; ++k) {
      kept[found] = k;
      found += static_cast<Index>(linked[k] != 0);
    }
    for (Index k = 0; k < found; ++k) {
      links.add(cells.is_dense() ? kept[k] : cells.index[first + kept[k]]);
      places.push_back(first + kept[k]);
    }
    links.close_column();
  }
  return links;
}

// The values of `links`, which are 1 if there are none, on a pattern that holds theirs.
std::vector<double> padded(const SparseMatrix& links, const std::vector<double>& values,
                           const SparseMatrix& wider) {
  std::vector<double> result(wider.size());
  for (Index column = 0; column < links.columns; ++column) {
    Index place = wider.start[column];
    for (Index k = links.start[column]; k < links.start[column + 1]; ++k) {
      while (wider.index[place] != links.index[k]) ++place;
      result[place] = values.empty() ? 1.0 : values[k];
    }
  }
  return result;
}

}  // namespace

double Cells::smallest(int layer) const {
  double result = std::numeric_limits<double>::infinity();
  for (Offset place = 0; place < stored(); ++place) {
    const double size = std::abs(layers[layer][place]);
    if (size > 0) result = std::min(result, size);
  }
  return result;
}

Adjacency::Adjacency(const Cells& cells) {
  std::vector<Offset> places;
  patterns_[kColumns] = find_links(cells, places);
  for (const BaseLayer layer : cells.layers) {
    std::vector<double> values;
    if (std::any_of(places.begin(), places.end(), [&](Offset at) { return layer[at] != 1; })) {
      values.reserve(places.size());
      for (const Offset place : places) values.push_back(layer[place]);
    }
    if (cells.type != NetworkType::undirected) {
      SparseView by_column = patterns_[kColumns].view();
      by_column.value = values.empty() ? nullptr : values.data();
      patterns_[kRows] = transpose(by_column);
      values_[kRows].push_back(std::move(patterns_[kRows].value));
    }
    values_[kColumns].push_back(std::move(values));
  }
  if (cells.type == NetworkType::directed) add_transposes();
  for (const Side side : {kRows, kColumns}) {
    const Side stored = cells.one_mode() ? kColumns : side;
    const SparseMatrix& links = patterns_[stored];
    views_[side] = {links.rows, links.columns, links.start.data(), links.index.data(),
                    {},         cells.counts,  cells.type};
    for (const std::vector<double>& values : values_[stored]) {
      views_[side].layers.push_back({values.empty() ? nullptr : values.data()});
    }
  }
  const Cells& links = views_[kColumns];
  const auto is_unit = [](BaseLayer layer) { return layer.is_unit(); };
  if (32 * links.stored() > Offset{links.rows} * links.columns &&
      std::all_of(links.layers.begin(), links.layers.end(), is_unit)) {
    set_bits(kRows);
    set_bits(kColumns);
  }
}

void Adjacency::add_transposes() {
  SparseMatrix pairs(patterns_[kColumns].rows, patterns_[kColumns].columns);
  pairs.index.reserve(2 * patterns_[kColumns].index.size());
  for (Index node = 0; node < pairs.columns; ++node) {
    const auto list = [&](Side side, Index end) {
      return patterns_[side].index.begin() + patterns_[side].start[node + end];
    };
    std::set_union(list(kRows, 0), list(kRows, 1), list(kColumns, 0), list(kColumns, 1),
                   std::back_inserter(pairs.index));
    pairs.close_column();
  }
  std::vector<std::vector<double>> layers;
  for (const Side side : {kColumns, kRows}) {
    for (const std::vector<double>& values : values_[side]) {
      layers.push_back(padded(patterns_[side], values, pairs));
    }
  }
  patterns_ = {SparseMatrix(), std::move(pairs)};
  values_[kRows].clear();
  values_[kColumns] = std::move(layers);
}

void Adjacency::set_bits(Side side) {
  const Cells& lists = views_[side];
  bits_[side].resize(Offset{lists.columns} * words(side));
  for (Index node = 0; node < lists.columns; ++node) {
    std::uint64_t* own = bits_[side].data() + Offset{node} * words(side);
    for (Index k = lists.start[node]; k < lists.start[node + 1]; ++k) {
      const auto neighbour = static_cast<unsigned>(lists.index[k]);
      own[neighbour / 64] |= std::uint64_t{1} << (neighbour % 64);
    }
  }
}

double Adjacency::degree_moment(Side side, int power) const {
  const Cells& lists = views_[side];
  double sum = 0;
  for (Index node = 0; node < lists.columns; ++node) {
    sum += std::pow(lists.start[node + 1] - lists.start[node], power);
  }
  return sum;
}

}  // namespace exchnet::ustat
