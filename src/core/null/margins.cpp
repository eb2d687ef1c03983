#include "core/null/margins.h"

#include <boost/random/exponential_distribution.hpp>
#include <queue>
#include <tuple>
#include <utility>

#include "core/base/orders.h"
#include "core/base/urn.h"

namespace exchnet::null {
namespace {

using index::Guild;
using index::Web;

// The first links of Vazquez's null: each has a node that had none.
Links reach_every_node(const Web& web, Stream& stream) {
  std::array<Urn, 2> waiting{Urn(web.guild[0].total), Urn(web.guild[1].total)};
  std::array<Urn, 2> reached{Urn(std::vector<double>(web.guild[0].size())),
                             Urn(std::vector<double>(web.guild[1].size()))};
  std::array<Index, 2> left{web.guild[0].size(), web.guild[1].size()};
  Links links;
  while (left[0] + left[1] > 0) {
    // A side must gain a node if the links that remain are just enough for it.
    const auto weight = [&](int side, bool is_new) {
      if (is_new) return static_cast<double>(waiting[side].total());
      const bool is_short = left[side] + static_cast<Index>(links.size()) == web.links();
      return is_short ? 0 : static_cast<double>(reached[side].total());
    };
    const double both = weight(0, true) * weight(1, true);
    const double only_row = weight(0, true) * weight(1, false);
    const double only_column = weight(0, false) * weight(1, true);
    const double drawn = stream.uniform() * (both + only_row + only_column);
    const std::array<bool, 2> is_new{drawn <= both + only_row,
                                     drawn <= both || drawn > both + only_row};
    Link& link = links.emplace_back(Link{{}, 1});
    for (const int side : {0, 1}) {
      const Index node = link.node[side] = (is_new[side] ? waiting : reached)[side].draw(stream);
      if (!is_new[side]) continue;
      const auto visits = static_cast<Offset>(web.guild[side].total[node]);
      waiting[side].add(node, -visits);
      reached[side].add(node, visits);
      --left[side];
    }
  }
  return links;
}

}  // namespace

Links independent_visits(const Web& web, Stream& stream, Executor& executor) {
  Urn rows(web.guild[0].total);
  std::vector<double> counts(web.guild[0].size(), 0.0);
  Links links;
  for (Index column = 0; column < web.guild[1].size(); ++column) {
    executor.poll();
    const std::size_t first = links.size();
    for (auto left = static_cast<Offset>(web.guild[1].total[column]); left > 0; --left) {
      const Index row = rows.take(stream);
      if (counts[row]++ == 0) links.push_back({{row, column}, 0});
    }
    for (std::size_t k = first; k < links.size(); ++k) {
      links[k].value = std::exchange(counts[links[k].node[0]], 0.0);
    }
  }
  return links;
}

Links proportional_links(const Web& web, Stream& stream, Executor& executor) {
  const auto& [rows, columns] = web.guild;
  Links links = reach_every_node(web, stream);
  std::vector<std::vector<Index>> taken(columns.size());
  for (const Link& link : links) taken[link.node[1]].push_back(link.node[0]);

  // The first to finish a race are a weighted sample without replacement.
  const std::size_t wanted = web.links() - links.size();
  std::priority_queue<std::tuple<double, Index, Index>> fastest;
  std::vector<Index> taken_in(rows.size(), -1);
  for (Index column = 0; column < columns.size() && wanted > 0; ++column) {
    executor.poll();
    for (const Index row : taken[column]) taken_in[row] = column;
    for (Index row = 0; row < rows.size(); ++row) {
      if (taken_in[row] == column) continue;
      const double time = boost::random::exponential_distribution<double>(
          rows.total[row] * columns.total[column])(stream);
      if (fastest.size() == wanted && time >= std::get<0>(fastest.top())) continue;
      fastest.emplace(time, row, column);
      if (fastest.size() > wanted) fastest.pop();
    }
  }
  for (; !fastest.empty(); fastest.pop()) {
    links.push_back({{std::get<1>(fastest.top()), std::get<2>(fastest.top())}, 1});
  }

  std::vector<double> weights;
  weights.reserve(links.size());
  for (const Link& link : links) {
    weights.push_back(rows.total[link.node[0]] * columns.total[link.node[1]]);
  }
  const std::vector<double> more = deal(web.total - web.links(), weights, stream);
  for (std::size_t k = 0; k < links.size(); ++k) links[k].value += more[k];
  return links;
}

Links traded_partners(const Web& web, Stream& stream, Executor& executor) {
  // In a round every node trades once. The chain forgets its start within a third of these.
  constexpr int kRounds = 30;
  const int side = web.guild[0].size() <= web.guild[1].size() ? 0 : 1;
  const Guild& guild = web.guild[side];
  std::vector<std::vector<Index>> partners(guild.size());
  for (Index node = 0; node < guild.size(); ++node) {
    guild.for_each_link(node, [&](Index partner, double) { partners[node].push_back(partner); });
  }
  std::vector<char> holders(web.guild[1 - side].size(), 0);
  std::vector<Index> pool;
  for (int round = 0; round < kRounds; ++round) {
    executor.poll();
    const std::vector<Index> order = random_order(guild.size(), stream);
    for (Index first = 0; first + 1 < guild.size(); first += 2) {
      const auto for_each_partner = [&](const auto& visit) {
        for (const Index node : {order[first], order[first + 1]}) {
          for (Index& partner : partners[node]) visit(partner);
        }
      };
      for_each_partner([&](Index partner) { ++holders[partner]; });
      for_each_partner([&](Index partner) {
        if (holders[partner] == 1) pool.push_back(partner);
      });
      shuffle_range(pool.begin(), pool.end(), stream);
      for_each_partner([&](Index& partner) {
        if (holders[partner] != 1) return;
        partner = pool.back();
        pool.pop_back();
      });
      for_each_partner([&](Index partner) { holders[partner] = 0; });
    }
  }
  Links links;
  for (Index node = 0; node < guild.size(); ++node) {
    for (const Index partner : partners[node]) {
      links.push_back(side == 0 ? Link{{node, partner}, 1} : Link{{partner, node}, 1});
    }
  }
  return links;
}

}  // namespace exchnet::null
