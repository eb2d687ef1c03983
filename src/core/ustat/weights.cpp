#include "core/ustat/weights.h"

#include <cmath>

namespace exchnet::ustat {
namespace {

// The product of `count` cells, which start at the first and move on by these steps.
Kernel cell_product(int count, int row_step, int column_step, int root = kNone) {
  Monomial monomial{1, {}};
  for (int k = 0; k < count; ++k) monomial.factors.push_back({k * row_step, k * column_step, 0});
  return {1 + (count - 1) * row_step, 1 + (count - 1) * column_step, {monomial}, root};
}

// After the stars comes the pair of cells that share no node, then two margins for each side.
std::size_t pair_place(int order) { return 2 * static_cast<std::size_t>(order) - 1; }
std::size_t kernel_count(int order) { return pair_place(order) + 5; }

}  // namespace

std::vector<Kernel> weight_kernels(int order) {
  std::vector<Kernel> kernels;
  kernels.reserve(kernel_count(order));
  for (int leaves = 1; leaves <= order; ++leaves) kernels.push_back(cell_product(leaves, 0, 1));
  for (int leaves = 2; leaves <= order; ++leaves) kernels.push_back(cell_product(leaves, 1, 0));
  kernels.push_back(cell_product(2, 1, 1));
  for (const Side root : {kRows, kColumns}) {
    for (const int power : {1, 2}) kernels.push_back(cell_product(power, 0, 0, root));
  }
  return kernels;
}

// The pair estimates the square of lambda without bias, so the second moments are divided by it.
std::vector<double> weight_moments(const std::vector<double>& means, std::size_t lines, int order,
                                   double unit) {
  std::vector<double> moments(lines * pair_place(order));
  for (std::size_t line = 0; line < lines; ++line) {
    const double lambda = means[line];
    moments[line] = lambda * unit;
    for (int leaves = 2; leaves <= order; ++leaves) {
      const double scale =
          leaves == 2 ? means[pair_place(order) * lines + line] : std::pow(lambda, leaves);
      for (const int term : {leaves - 1, order + leaves - 2}) {
        moments[term * lines + line] = means[term * lines + line] / scale;
      }
    }
  }
  return moments;
}

StarMeans star_means(const std::vector<double>& means, int order) {
  const double* first = means.data();
  return {means.front(),
          {first + 1, first + order},
          {first + order, first + pair_place(order)},
          {first + kernel_count(order), first + means.size()}};
}

Margin weight_margin(const Statistics& statistics, Side side, int order, double unit) {
  const std::vector<double>& own = side == kRows ? statistics.rows : statistics.columns;
  const std::vector<double>& other = side == kRows ? statistics.columns : statistics.rows;
  const std::size_t nodes = own.size() / kernel_count(order);
  const std::size_t partners = other.size() / kernel_count(order);
  const std::size_t first = (pair_place(order) + (side == kRows ? 1 : 3)) * nodes;
  Margin margin{std::vector<double>(nodes), std::vector<double>(nodes)};
  for (std::size_t node = 0; node < nodes; ++node) {
    margin.mean[node] = own[first + node] * unit / static_cast<double>(partners);
    margin.square[node] = own[first + nodes + node] * unit * unit / static_cast<double>(partners);
  }
  return margin;
}

}  // namespace exchnet::ustat
