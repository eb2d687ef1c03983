#include "core/sbm/model/order.h"

#include <cstdint>
#include <cstring>
#include <numeric>
#include <utility>

#include "core/base/random.h"

namespace exchnet::sbm {
namespace {

using Hashes = std::array<std::vector<std::uint64_t>, 2>;

// 0 gives 0, so that dense and sparse values agree.
std::uint64_t hash_value(double value) {
  const double unsigned_zero = value + 0.0;
  std::uint64_t bits = 0;
  std::memcpy(&bits, &unsigned_zero, sizeof bits);
  return bits ^ (bits >> 29U) ^ (bits >> 47U);
}

// Each node's sum over its dyads of the value's hash times the partner's. Sums of whole numbers do
// not depend on the order of their terms.
Hashes sum_partners(const Network& network, const Hashes& hashes) {
  Hashes sums{std::vector<std::uint64_t>(network.rows),
              std::vector<std::uint64_t>(network.columns)};
  const bool undirected = network.type == NetworkType::undirected;
  for (Index column = 0; column < network.columns; ++column) {
    const std::uint64_t own = hashes[1][column];
    std::uint64_t total = 0;
    const auto add = [&](Index row, double value) {
      const std::uint64_t hash = hash_value(value);
      sums[0][row] += hash * own;
      total += hash * hashes[0][row];
    };
    // Dense zeros are added too: a branch on them would cost more.
    const auto add_dense = [&](const auto* values) {
      values += network.cell(0, column);
      for (Index row = 0; row < (undirected ? column : network.rows); ++row) add(row, values[row]);
    };
    if (network.values.real != nullptr) {
      add_dense(network.values.real);
    } else if (network.values.integer != nullptr) {
      add_dense(network.values.integer);
    } else {
      network.for_each_link(column, [&](Index row, double value) {
        if (!undirected || row < column) add(row, value);
      });
    }
    sums[1][column] = total;
  }
  return sums;
}

}  // namespace

std::array<std::vector<double>, 2> node_signatures(const Network& network) {
  constexpr int kRounds = 3;
  Hashes hashes{std::vector<std::uint64_t>(network.rows, 1),
                std::vector<std::uint64_t>(network.columns, 1)};
  for (int round = 0; round < kRounds; ++round) {
    Hashes sums = sum_partners(network, hashes);
    if (network.type != NetworkType::bipartite) {
      const std::uint64_t received = network.type == NetworkType::directed ? 0x9e3779b1 : 1;
      for (Index node = 0; node < network.rows; ++node) sums[0][node] += received * sums[1][node];
      sums[1] = sums[0];
    }
    for (int end = 0; end < 2; ++end) {
      for (std::size_t node = 0; node < sums[end].size(); ++node) {
        hashes[end][node] = Stream(hashes[end][node], sums[end][node])();
      }
    }
  }
  std::array<std::vector<double>, 2> signatures;
  for (int end = 0; end < 2; ++end) {
    signatures[end].reserve(hashes[end].size());
    for (const std::uint64_t hash : hashes[end]) {
      signatures[end].push_back(static_cast<double>(hash >> 11U));
    }
  }
  return signatures;
}

NodeOrder::NodeOrder(std::array<std::vector<Index>, 2> nodes, const Network& network)
    : node_(std::move(nodes)) {
  bool sound = network.type == NetworkType::bipartite || node_[0] == node_[1];
  for (int end = 0; end < 2; ++end) {
    const Index count = end == 0 ? network.rows : network.columns;
    place_[end].assign(count, -1);
    sound = sound && node_[end].size() == place_[end].size();
    for (Index place = 0; sound && place < count; ++place) {
      const Index node = node_[end][place];
      sound = node >= 0 && node < count && std::exchange(place_[end][node], place) < 0;
    }
  }
  if (!sound)
    throw InputError("The fit's order of nodes does not match its network. Fit it again.");
}

// Scattering the columns in their new order gives the transpose, with its entries sorted.
SparseMatrix NodeOrder::arrange(SparseMatrix matrix, bool symmetric) const {
  if (!is_given()) return matrix;
  SparseMatrix turned(matrix.columns, matrix.rows);
  turned.start.assign(Offset{matrix.rows} + 1, 0);
  for (Index& row : matrix.index) {
    row = place_[0][row];
    ++turned.start[row + 1];
  }
  std::partial_sum(turned.start.begin(), turned.start.end(), turned.start.begin());
  turned.index.resize(matrix.index.size());
  turned.value.resize(matrix.value.size());
  std::vector<Index> next = turned.start;
  for (Index place = 0; place < matrix.columns; ++place) {
    const Index column = node_[1][place];
    for (Index k = matrix.start[column]; k < matrix.start[column + 1]; ++k) {
      const Index to = next[matrix.index[k]]++;
      turned.index[to] = place;
      if (!matrix.value.empty()) turned.value[to] = matrix.value[k];
    }
  }
  if (symmetric) return turned;
  matrix = {};
  return transpose(turned);
}

}  // namespace exchnet::sbm
