#include "core/sbm/model/tallies.h"

#include <algorithm>

namespace exchnet::sbm {
namespace {

// SideLabels are looked up at random, so the fewer bytes the better.
using Label = std::int16_t;

// Fills a row of `table` for each column of `list`, with its weights summed by the partners'
// labels.
template <typename Weight>
void count_partners(const SparseView& list, const Label* label, const Weight& weight, double sign,
                    int width, double* table, Offset row_length, Executor& executor) {
  // Successive partners often share a block: taking turns among four copies of the sums keeps an
  // addition from waiting for the one before.
  std::vector<double> copies(Offset{4} * width, 0.0);
  double* first = copies.data();
  double* second = first + width;
  double* third = second + width;
  double* fourth = third + width;
  for (Index node = 0; node < list.columns; ++node, table += row_length) {
    poll_at(executor, node);
    const Index stop = list.start[node + 1];
    Index k = list.start[node];
    for (; k + 3 < stop; k += 4) {
      first[label[list.index[k]]] += weight(k);
      second[label[list.index[k + 1]]] += weight(k + 1);
      third[label[list.index[k + 2]]] += weight(k + 2);
      fourth[label[list.index[k + 3]]] += weight(k + 3);
    }
    for (; k < stop; ++k) first[label[list.index[k]]] += weight(k);
    for (int l = 0; l < width; ++l) {
      table[l] = sign * (first[l] + second[l] + third[l] + fourth[l]);
      first[l] = second[l] = third[l] = fourth[l] = 0;
    }
  }
}

}  // namespace

void check_table_size(Index nodes, int blocks) {
  if (static_cast<double>(nodes) * blocks > 2e8) {
    throw LimitError(
        "The number of nodes times the number of blocks is over the limit of 200 million. Ask for "
        "fewer blocks.");
  }
}

Tallies::Tallies(const Relation& relation, std::vector<Role> roles, const SideLabels& labels,
                 const Blocks& capacity, Executor& executor)
    : relation_(&relation),
      row_loops_(&choose_row_loops(executor.vectorised())),
      roles_(std::move(roles)) {
  const Shape& shape = relation.shape;
  Offset totals = 0;
  for (int end = 0; end < shape.ends(); ++end) {
    const int side = shape.side_of(end);
    width_[side] = padded(capacity[1 - end]);
    for (const Role role : roles_) {
      lines_.push_back({&relation.layers[role], end, row_length_[side], totals});
      if (relation.layers[role].listed()) row_length_[side] += width_[side];
      totals += Offset{2} * width_[side];
    }
  }
  for (int side = 0; side < shape.sides(); ++side) {
    check_table_size(shape.nodes[side], width_[side]);
    table_[side] = Table(row_length_[side] * shape.nodes[side]);
  }
  totals_.assign(totals, 0.0);

  for (const Line& line : lines_) {
    const DataLayer& layer = *line.layer;
    const int side = shape.side_of(line.end);
    const int far = 1 - line.end;
    const std::vector<int>& given = labels[shape.side_of(far)];
    const std::vector<Label> label(given.begin(), given.end());
    for (Index node = 0; layer.base != DataLayer::Base::zero && node < shape.nodes[far]; ++node) {
      double* total = &totals_[line.in_totals + label[node]];
      total[0] += layer.scale_of(far, node);
      if (relation.fills_base(layer, far, node)) total[width_[side]] += layer.scale_of(far, node);
    }
    if (!layer.listed()) continue;
    const SparseView list = layer.partners[line.end]->view();
    const auto count = [&](const auto& weight) {
      for_each_chunk(executor, list.columns, 4096,
                     [&](std::size_t /*task*/, Offset begin, Offset end) {
                       const SparseView part{list.rows, static_cast<Index>(end - begin),
                                             list.start + begin, list.index};
                       count_partners(part, label.data(), weight, layer.sign, width_[side],
                                      &table_[side][begin * row_length_[side] + line.in_table],
                                      row_length_[side], executor);
                     });
    };
    if (list.value == nullptr && layer.scale[far].empty()) {
      count([](Index /*entry*/) { return 1.0; });
    } else {
      count([&](Index k) {
        return layer.scale_of(far, list.index[k]) * (list.value == nullptr ? 1 : list.value[k]);
      });
    }
  }
}

template <typename RemoveSelf>
void Tallies::read_with(int side, Index node, int blocks, Neighbourhood& out,
                        const RemoveSelf& remove_self) const {
  const Shape& shape = relation_->shape;
  const int count = shape.views() * role_count();
  const int width = out.width = padded(blocks);
  out.sums.resize(Offset{count} * width);
  const double* row = table_[side].data() + node * row_length_[side];
  double* sums = out.sums.data();
  for (int index = 0; index < count; ++index, sums += width) {
    const Line& line = lines_[side * role_count() + index];
    const DataLayer& layer = *line.layer;
    const bool based = layer.base != DataLayer::Base::zero;
    const bool full = based && relation_->fills_base(layer, line.end, node);
    // Without a base, the totals stay 0.
    const double* total = &totals_[line.in_totals + (full ? 0 : width_[side])];
    const double scale = layer.scale_of(line.end, node);
    for (int l = 0; l < width; l += kLanes) {
      Pack sum = pack(total + l).lanes;
      if (layer.listed()) sum += pack(row + line.in_table + l).lanes;
      pack(sums + l).lanes = scale * sum;
    }
    if (based && shape.one_mode() && (full || relation_->fills_base(layer, 1 - line.end, node))) {
      remove_self(sums, scale * layer.scale_of(1 - line.end, node));
    }
  }
}

void Tallies::read(int side, Index node, int label, int blocks, Neighbourhood& out) const {
  read_with(side, node, blocks, out, [&](double* sums, double self) { sums[label] -= self; });
  if (relation_->lens) look_through(*relation_->lens, out);
}

// The values are the first role of every model.
void Tallies::look_through(const Lens& lens, Neighbourhood& node) const {
  const Offset count = std::find(roles_.begin(), roles_.end(), lens.count) - roles_.begin();
  for (int view = 0; view < relation_->shape.views(); ++view) {
    double* values = node.sums.data() + Offset{view} * role_count() * node.width;
    double* counts = values + count * node.width;
    for (int l = 0; l < node.width; ++l) {
      values[l] = lens.on_value * values[l] + lens.offset * counts[l];
      counts[l] *= lens.on_count;
    }
  }
}

void Tallies::read(int side, Index node, const double* memberships, int blocks,
                   Neighbourhood& out) const {
  read_with(side, node, blocks, out, [&](double* sums, double self) {
    for (int l = 0; l < blocks; ++l) sums[l] -= self * memberships[l];
  });
}

// Visits the totals, and the lists of partners, whose sums hold a node.
template <typename OnTotal, typename OnList>
void Tallies::for_each_target(int side, Index node, const OnTotal& on_total,
                              const OnList& on_list) {
  const Shape& shape = relation_->shape;
  for (const Line& line : lines_) {
    const int end = 1 - line.end;
    if (shape.side_of(end) != side) continue;
    const int reader = shape.side_of(line.end);
    const DataLayer& layer = *line.layer;
    const double scale = layer.scale_of(end, node);
    if (layer.base != DataLayer::Base::zero) {
      on_total(&totals_[line.in_totals], scale);
      if (relation_->fills_base(layer, end, node)) {
        on_total(&totals_[line.in_totals + width_[reader]], scale);
      }
    }
    if (layer.listed()) {
      on_list(layer.partners[end]->view(), layer.sign * scale,
              table_[reader].data() + line.in_table, row_length_[reader]);
    }
  }
}

void Tallies::prefetch(int side, Index node, bool moving) const {
  constexpr Offset kPerLine = 8;
  constexpr std::size_t kLeastTable = 1 << 18;
  if (table_[side].size() < kLeastTable) return;
  const double* row = table_[side].data() + node * row_length_[side];
  for (Offset at = 0; at <= row_length_[side]; at += kPerLine) __builtin_prefetch(row + at);
  for (const Line& line : lines_) {
    const int end = 1 - line.end;
    if (moving && line.layer->listed() && relation_->shape.side_of(end) == side) {
      line.layer->partners[end]->view().prefetch(node);
    }
  }
}

void Tallies::move(int side, Index node, int from, int to) {
  const auto transfer = [=](double* sums, double weight) {
    sums[from] -= weight;
    sums[to] += weight;
  };
  for_each_target(side, node, transfer,
                  [&](const SparseView& list, double factor, double* table, Offset row_length) {
                    const Index stop = list.start[node + 1];
                    for (Index k = list.start[node]; k < stop; ++k) {
                      transfer(table + list.index[k] * row_length,
                               list.value == nullptr ? factor : factor * list.value[k]);
                    }
                  });
}

void Tallies::merge(int side, int into, int gone, int last) {
  const Shape& shape = relation_->shape;
  const int reader = shape.side_of(1 - side);
  const auto merge_line = [=](double* sums) {
    sums[into] += sums[gone];
    sums[gone] = sums[last];
    sums[last] = 0;
  };
  for (Offset at = 0; at < row_length_[reader] * shape.nodes[reader]; at += width_[reader]) {
    merge_line(table_[reader].data() + at);
  }
  for (const Line& line : lines_) {
    if (shape.side_of(line.end) != reader) continue;
    merge_line(&totals_[line.in_totals]);
    merge_line(&totals_[line.in_totals + width_[reader]]);
  }
}

void Tallies::shift(int side, Index node, const double* change) {
  const int width = width_[relation_->shape.side_of(1 - side)];
  for_each_target(
      side, node,
      [&](double* total, double weight) {
        for (int q = 0; q < width; ++q) total[q] += weight * change[q];
      },
      [&](const SparseView& list, double factor, double* table, Offset row_length) {
        row_loops_->spread(list, node, factor, change, width, table, row_length);
      });
}

void PairSums::add(int end, int own, int far_blocks, const std::vector<Role>& roles,
                   const Neighbourhood& node, int first_line, double weight) {
  PairStatistics* first = &at(end, own, 0);
  const Offset step = end == 0 ? 1 : columns_;
  for (const Role role : roles) {
    const double* line = node.line(first_line++);
    for (int far = 0; far < far_blocks; ++far) first[far * step][role] += weight * line[far];
  }
}

void PairSums::add(const PairSums& other) {
  for (std::size_t place = 0; place < sums_.size(); ++place) {
    sums_[place] = sums_[place] + other.sums_[place];
  }
}

void PairSums::merge(int end, int into, int gone, int last, int far_blocks) {
  for (int far = 0; far < far_blocks; ++far) {
    at(end, into, far) = at(end, into, far) + at(end, gone, far);
    at(end, gone, far) = at(end, last, far);
    at(end, last, far) = {};
  }
}

std::vector<PairStatistics> PairSums::list(const Blocks& blocks) const {
  std::vector<PairStatistics> listed;
  listed.reserve(Offset{blocks[0]} * blocks[1]);
  for (int l = 0; l < blocks[1]; ++l) {
    for (int q = 0; q < blocks[0]; ++q) listed.push_back(at(0, q, l));
  }
  return listed;
}

void Scorer::update(const Shape& shape, const PairModel& model, const std::vector<Role>& roles,
                    const PairSums& pairs, const Blocks& blocks, const Nuisance& nuisance,
                    double prior) {
  const auto count = static_cast<int>(roles.size());
  blocks_ = blocks;
  lines_ = shape.views() * count;
  for (int side = 0; side < shape.sides(); ++side) {
    slopes_[side].assign(Offset{lines_} * blocks[1 - side] * padded(blocks[side]), 0.0);
  }
  const auto store = [&](int end, int own, int far, const PairStatistics& slopes) {
    const int side = shape.side_of(end);
    const int first_line = shape.undirected() ? 0 : (end - side) * count;
    for (int k = 0; k < count; ++k) {
      const Offset row = Offset{first_line + k} * blocks[1 - side] + far;
      slopes_[side][row * padded(blocks[side]) + own] = slopes[roles[k]];
    }
  };
  for (int q = 0; q < blocks[0]; ++q) {
    for (int l = shape.undirected() ? q : 0; l < blocks[1]; ++l) {
      const PairStatistics slopes = model.slopes(pairs.at(0, q, l), nuisance, prior);
      store(0, q, l, slopes);
      store(1, l, q, slopes);
    }
  }
}

}  // namespace exchnet::sbm
