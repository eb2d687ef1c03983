#include "core/index/entropy.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <limits>
#include <map>
#include <numeric>
#include <queue>
#include <tuple>
#include <utility>

#include "core/base/orders.h"

namespace exchnet::index {
namespace {

double x_log_x(double x) { return x == 0 || x == 1 ? 0 : x * std::log(x); }

double entropy(double sum_of_x_log_x, double total) {
  return std::max(std::log(total) - sum_of_x_log_x / total, 0.0);
}

double entropy(const std::vector<double>& values, double total) {
  double sum = 0;
  for (const double value : values) sum += x_log_x(value);
  return entropy(sum, total);
}

double independent_entropy(const Web& web) {
  return entropy(web.guild[0].total, web.total) + entropy(web.guild[1].total, web.total);
}

std::vector<double> descending(std::vector<double> values) {
  std::sort(values.begin(), values.end(), std::greater<>());
  return values;
}

// Where a value lies between two bounds; NaN if only rounding error parts them.
double position_between(double low, double value, double high) {
  constexpr double kRounding = 1e-10;
  if (high - low < kRounding) return std::numeric_limits<double>::quiet_NaN();
  return std::clamp((value - low) / (high - low), 0.0, 1.0);
}

// The largest totals that remain are paired, until none is left.
double least_entropy(const Web& web) {
  using Totals = std::priority_queue<double>;
  std::array<Totals, 2> left{Totals({}, web.guild[0].total), Totals({}, web.guild[1].total)};
  double sum = 0;
  while (!left[0].empty() && !left[1].empty()) {
    const double cell = std::min(left[0].top(), left[1].top());
    sum += x_log_x(cell);
    for (Totals& totals : left) {
      const double rest = totals.top() - cell;
      totals.pop();
      if (rest > 0) totals.push(rest);
    }
  }
  return entropy(sum, web.total);
}

// Whole visits, spread as evenly as the margins allow. Each cell gets its expectation rounded down,
// and the other visits go one by one to the emptiest cell, the most expected first. Only the cells
// that get a visit are touched, so a sparse web costs little.
class EvenTable {
 public:
  explicit EvenTable(const Web& web)
      : total_(web.total),
        rows_(descending(web.guild[0].total)),
        columns_(descending(web.guild[1].total)),
        row_left_(rows_),
        column_left_(columns_) {
    fill_empty_cells(round_down());
    raise_cells();
  }

  double most_entropy() const { return entropy(sum_, total_); }

 private:
  Index row_count() const { return static_cast<Index>(rows_.size()); }
  Index column_count() const { return static_cast<Index>(columns_.size()); }
  double expected(Index row, Index column) const { return rows_[row] * columns_[column] / total_; }

  void place(Index row, Index column, double had, double visits) {
    row_left_[row] -= visits;
    column_left_[column] -= visits;
    sum_ += x_log_x(had + visits) - x_log_x(had);
  }

  // Returns each row's first column that stays empty.
  std::vector<Index> round_down() {
    std::vector<Index> empty(row_count(), 0);
    for (Index row = 0; row < row_count(); ++row) {
      for (Index& column = empty[row]; column < column_count(); ++column) {
        const double visits = std::floor(expected(row, column));
        if (visits == 0) break;
        place(row, column, 0, visits);
      }
    }
    return empty;
  }

  void fill_empty_cells(std::vector<Index> next) {
    // Full columns are passed over by links that shorten as they are followed.
    std::vector<Index> skip = in_order(column_count() + 1);
    const auto first_open = [&](Index column) {
      while (column < column_count() && column_left_[column] <= 0) {
        skip[column] = std::max(skip[column], column + 1);
        column = skip[column] = std::max(skip[column], skip[skip[column]]);
      }
      return column;
    };
    std::priority_queue<std::pair<double, Index>> cells;
    const auto offer = [&](Index row, Index from) {
      next[row] = first_open(from);
      if (row_left_[row] > 0 && next[row] < column_count()) {
        cells.emplace(rows_[row] * columns_[next[row]], -row);
      }
    };
    for (Index row = 0; row < row_count(); ++row) offer(row, next[row]);
    while (!cells.empty()) {
      const Index row = -cells.top().second;
      cells.pop();
      if (column_left_[next[row]] > 0) place(row, next[row], 0, 1);
      offer(row, next[row] + 1);
    }
  }

  // By now every cell whose row and column are both open holds a visit.
  void raise_cells() {
    std::vector<Index> open;
    for (Index column = 0; column < column_count(); ++column) {
      if (column_left_[column] > 0) open.push_back(column);
    }
    using Entry = std::tuple<double, double, Index, Index>;  // -visits, expected, row, column
    std::vector<Entry> entries;
    for (Index row = 0; row < row_count(); ++row) {
      if (row_left_[row] <= 0) continue;
      for (const Index column : open) {
        const double mean = expected(row, column);
        entries.emplace_back(-std::max(std::floor(mean), 1.0), mean, row, column);
      }
    }
    std::priority_queue<Entry> cells({}, std::move(entries));
    while (!cells.empty()) {
      const auto [negated, mean, row, column] = cells.top();
      cells.pop();
      if (row_left_[row] <= 0 || column_left_[column] <= 0) continue;
      place(row, column, -negated, 1);
      cells.emplace(negated - 1, mean, row, column);
    }
  }

  double total_;
  std::vector<double> rows_;
  std::vector<double> columns_;
  std::vector<double> row_left_;
  std::vector<double> column_left_;
  double sum_ = 0;
};

// The divergence from the partners' shares that is left when `visits` whole visits follow them as
// closely as they can. `totals` are the partners', the largest first.
double least_divergence(double visits, const std::vector<double>& totals, double total) {
  const auto reached = static_cast<Index>(std::min(visits, static_cast<double>(totals.size())));
  const auto cost = [&](Index partner, double count) {
    return x_log_x(count) - count * std::log(totals[partner] / total);
  };
  std::vector<double> counts(reached);
  std::priority_queue<std::pair<double, Index>> savings;
  const auto offer = [&](Index partner) {
    const double count = counts[partner];
    if (count < totals[partner]) {
      savings.emplace(cost(partner, count) - cost(partner, count + 1), partner);
    }
  };
  double left = visits;
  for (Index partner = 0; partner < reached; ++partner) {
    left -= counts[partner] = std::floor(visits * totals[partner] / total);
    offer(partner);
  }
  while (left > 0 && !savings.empty()) {
    const Index partner = savings.top().second;
    savings.pop();
    ++counts[partner];
    --left;
    offer(partner);
  }
  double sum = 0;
  for (Index partner = 0; partner < reached; ++partner) sum += cost(partner, counts[partner]);
  return sum / visits - std::log(visits);
}

}  // namespace

double link_entropy(const Web& web) { return entropy(web.guild[0].partners.value, web.total); }

double mutual_information(const Web& web) { return independent_entropy(web) - link_entropy(web); }

std::vector<double> partner_entropies(const Guild& guild) {
  std::vector<double> entropies(guild.size(), 0.0);
  for (Index node = 0; node < guild.size(); ++node) {
    if (guild.degree(node) == 1) continue;
    double sum = 0;
    guild.for_each_link(node, [&](Index /*partner*/, double value) { sum += x_log_x(value); });
    entropies[node] = entropy(sum, guild.total[node]);
  }
  return entropies;
}

double specialisation(const Web& web) {
  const double own = link_entropy(web);
  const double most = web.whole ? EvenTable(web).most_entropy() : independent_entropy(web);
  // The bounds are found greedily, and the web itself may pass one.
  return 1 - position_between(std::min(least_entropy(web), own), own, std::max(most, own));
}

std::vector<double> node_specialisations(const Web& web, int side) {
  const Guild& guild = web.guild[side];
  const std::vector<double>& offered = web.guild[1 - side].total;
  const std::vector<double> sorted = descending(offered);
  std::map<double, double> least;  // by the node's total
  std::vector<double> result(guild.size());
  for (Index node = 0; node < guild.size(); ++node) {
    const double visits = guild.total[node];
    double divergence = 0;
    guild.for_each_link(node, [&](Index partner, double value) {
      divergence += value / visits * std::log(value / visits * web.total / offered[partner]);
    });
    const auto [found, is_new] = least.try_emplace(visits, 0.0);
    if (is_new && web.whole) found->second = least_divergence(visits, sorted, web.total);
    result[node] = position_between(std::min(found->second, divergence), divergence,
                                    std::log(web.total / visits));
  }
  return result;
}

}  // namespace exchnet::index
