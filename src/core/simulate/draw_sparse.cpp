#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numeric>
#include <utility>

#include "core/simulate/draw.h"

namespace exchnet::simulate {

namespace {

constexpr Index kColumnsPerTask = 256;

struct Link {
  Index row;
  double value;
};

// The rows by block, heaviest first, so that the chance of a link only falls along a block.
struct RankedRows {
  std::vector<Index> row;
  std::vector<double> weight;
  std::vector<Index> block_start;

  explicit RankedRows(const NodeBlocks& side)
      : row(side.block.size()), block_start(side.blocks + 1, 0) {
    std::iota(row.begin(), row.end(), 0);
    std::stable_sort(row.begin(), row.end(), [&](Index a, Index b) {
      return side.block[a] != side.block[b] ? side.block[a] < side.block[b]
                                            : side.weight[a] > side.weight[b];
    });
    weight.reserve(row.size());
    for (const Index node : row) {
      weight.push_back(side.weight[node]);
      ++block_start[side.block[node] + 1];
    }
    std::partial_sum(block_start.begin(), block_start.end(), block_start.begin());
  }
};

// Jumps from one candidate row to the next at the rate of the last one, which bounds the rates
// that follow, and thins the candidates to their own rate (Miller and Hagberg, "Efficient
// generation of networks with given expected degrees").
void draw_column(const BlockModel& model, const RankedRows& ranked, Index column, Noise& noise,
                 std::vector<Link>& links) {
  const double* means = model.means_of_column(column);
  for (Index block = 0; block < model.rows.blocks; ++block) {
    const double scale = model.columns.weight[column] * means[block];
    const Index end = ranked.block_start[block + 1];
    Index rank = ranked.block_start[block];
    double bound = 0.0;
    double hazard = 0.0;
    double chance = 0.0;
    for (; rank < end; ++rank) {
      if (ranked.weight[rank] * scale != bound) {
        bound = ranked.weight[rank] * scale;
        hazard = model.distribution.hazard(bound);
        chance = family::chance_of_any(hazard);
      }
      const double wait = noise.wait();
      if (wait >= hazard * (end - rank)) {
        break;
      }
      rank = std::min(end - 1, rank + static_cast<Index>(wait / hazard));
      const Index row = ranked.row[rank];
      if ((model.symmetric && row > column) || (model.one_mode && row == column)) {
        continue;
      }
      const double value =
          model.distribution.draw_screened(ranked.weight[rank] * scale, chance, noise);
      if (value != 0.0) {
        links.push_back({row, value});
      }
    }
  }
}

// Joins the tasks' links, whose number in each column is in `counts`. A symmetric network gets its
// lower triangle too, which lands after the upper part of each column and so in order.
SparseMatrix join_parts(const BlockModel& model, std::vector<std::vector<Link>>& parts,
                        const std::vector<Index>& counts, Executor& executor) {
  check_entry_count(std::accumulate(counts.begin(), counts.end(), Offset{0}) *
                    (model.symmetric ? 2 : 1));
  SparseMatrix matrix(model.rows.size(), model.columns.size());
  matrix.start.assign(counts.size() + 1, 0);
  std::copy(counts.begin(), counts.end(), matrix.start.begin() + 1);
  if (model.symmetric) {
    for (const std::vector<Link>& part : parts) {
      executor.poll();
      for (const Link& link : part) {
        ++matrix.start[link.row + 1];
      }
    }
  }
  std::partial_sum(matrix.start.begin(), matrix.start.end(), matrix.start.begin());
  matrix.index.resize(matrix.start.back());
  matrix.value.resize(matrix.start.back());

  auto next = matrix.start;
  const auto place = [&](Index row, Index column, double value) {
    matrix.index[next[column]] = row;
    matrix.value[next[column]++] = value;
  };
  Index column = 0;
  for (std::vector<Link>& stored : parts) {
    executor.poll();
    const std::vector<Link> part = std::move(stored);
    auto link = part.begin();
    const Index end = column + std::min(kColumnsPerTask, matrix.columns - column);
    for (; column < end; ++column) {
      for (const auto last = link + counts[column]; link != last; ++link) {
        place(link->row, column, link->value);
        if (model.symmetric) {
          place(column, link->row, link->value);
        }
      }
    }
  }
  return matrix;
}

}  // namespace

SparseMatrix draw_sparse(const BlockModel& model, std::uint64_t key, Executor& executor) {
  const RankedRows ranked(model.rows);
  const Offset columns = model.columns.size();
  std::vector<std::vector<Link>> parts(chunk_count(columns, kColumnsPerTask));
  std::vector<Index> counts(columns);
  for_each_chunk(executor, columns, kColumnsPerTask,
                 [&](std::size_t task, Offset first, Offset end) {
                   Stream stream(key, task);
                   Noise noise(stream);
                   std::vector<Link> links;
                   for (Offset column = first; column < end; ++column) {
                     executor.poll();
                     const auto before = static_cast<std::ptrdiff_t>(links.size());
                     draw_column(model, ranked, static_cast<Index>(column), noise, links);
                     std::sort(links.begin() + before, links.end(),
                               [](const Link& a, const Link& b) { return a.row < b.row; });
                     counts[column] = static_cast<Index>(links.end() - links.begin() - before);
                   }
                   links.shrink_to_fit();
                   parts[task] = std::move(links);
                 });
  return join_parts(model, parts, counts, executor);
}

}  // namespace exchnet::simulate
