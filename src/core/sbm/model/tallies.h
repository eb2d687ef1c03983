// Each node's sums of the layers over its partners in each block, kept current as nodes move.
//
// Reading a node then costs the number of blocks, and only a node that changes pays for its
// partners. Hard labels and memberships share this class.
#pragma once

#include <vector>

#include "core/base/executor.h"
#include "core/sbm/em/row_loops.h"
#include "core/sbm/model/relation.h"

namespace exchnet::sbm {

// A line for each view and role of one node, with an entry for each block at the far end.
struct Neighbourhood {
  std::vector<double> sums;
  int width = 0;

  const double* line(int index) const { return sums.data() + Offset{index} * width; }
};

using Table = std::vector<double>;  // of nodes by blocks

inline PairStatistics operator+(PairStatistics left, const PairStatistics& right) {
  for (int role = 0; role < kRoles; ++role) left[role] += right[role];
  return left;
}

// Throws LimitError if a table of nodes by blocks would be too large.
void check_table_size(Index nodes, int blocks);

class Tallies {
 public:
  // There is room for `capacity` blocks.
  Tallies(const Relation& relation, std::vector<Role> roles, const SideLabels& labels,
          const Blocks& capacity, Executor& executor);

  const std::vector<Role>& roles() const { return roles_; }
  int role_count() const { return static_cast<int>(roles_.size()); }

  // Reads a node, given its own label or memberships: it is no partner of itself.
  // `blocks` is the number in use at the far end.
  void read(int side, Index node, int label, int blocks, Neighbourhood& out) const;
  void read(int side, Index node, const double* memberships, int blocks, Neighbourhood& out) const;

  // Starts to fetch what read() needs of a node, and with `moving` what move() needs first.
  void prefetch(int side, Index node, bool moving) const;

  void move(int side, Index node, int from, int to);

  // Adds block `gone` to `into`, and gives its number to the `last` block.
  void merge(int side, int into, int gone, int last);
  void shift(int side, Index node, const double* change);

 private:
  // Where one role's sums over the partners of the nodes of one end are.
  struct Line {
    const DataLayer* layer;
    int end;
    Offset in_table;   // within a node's row
    Offset in_totals;  // the sum over all partners; that over the sampled ones follows
  };

  void look_through(const Lens& lens, Neighbourhood& node) const;
  template <typename RemoveSelf>
  void read_with(int side, Index node, int blocks, Neighbourhood& out,
                 const RemoveSelf& remove_self) const;
  template <typename OnTotal, typename OnList>
  void for_each_target(int side, Index node, const OnTotal& on_total, const OnList& on_list);

  const Relation* relation_;
  const RowLoops* row_loops_;
  std::vector<Role> roles_;
  std::vector<Line> lines_;     // by end, then role
  std::array<int, 2> width_{};  // of a line, for the nodes of each side
  std::array<Offset, 2> row_length_{};
  std::array<Table, 2> table_;  // of each side
  std::vector<double> totals_;
};

// The sums over the dyads of each ordered pair of blocks.
class PairSums {
 public:
  explicit PairSums(const Blocks& capacity)
      : columns_(capacity[1]), sums_(Offset{capacity[0]} * capacity[1], PairStatistics{}) {}

  // Block `own` is at `end`, and `far` at the other.
  Offset place(int end, int own, int far) const {
    return end == 0 ? Offset{own} * columns_ + far : Offset{far} * columns_ + own;
  }
  PairStatistics& at(int end, int own, int far) { return sums_[place(end, own, far)]; }
  const PairStatistics& at(int end, int own, int far) const { return sums_[place(end, own, far)]; }

  // Adds `weight` times the lines of a node from `first_line` on to the pairs of its block.
  void add(int end, int own, int far_blocks, const std::vector<Role>& roles,
           const Neighbourhood& node, int first_line, double weight);

  // Of the same capacity.
  void add(const PairSums& other);

  // As Tallies::merge(), for the blocks at one end.
  void merge(int end, int into, int gone, int last, int far_blocks);

  // The pairs in use, by columns.
  std::vector<PairStatistics> list(const Blocks& blocks) const;

 private:
  int columns_;
  std::vector<PairStatistics> sums_;
};

// The log-likelihood of a node in each block, with the parameters held still.
class Scorer {
 public:
  // `prior` is that of PairModel::slopes().
  void update(const Shape& shape, const PairModel& model, const std::vector<Role>& roles,
              const PairSums& pairs, const Blocks& blocks, const Nuisance& nuisance, double prior);

  // `priors` and `scores` are padded.
  void score(const RowLoops& row_loops, int side, const Neighbourhood& node, const double* priors,
             double* scores) const {
    row_loops.combine(node.sums.data(), lines_, blocks_[1 - side], slopes_[side].data(),
                      padded(blocks_[side]), priors, scores);
  }

 private:
  Blocks blocks_{};
  int lines_ = 0;
  NodeValues slopes_;
};

// Polls once in a while, in a loop over nodes.
inline void poll_at(Executor& executor, Offset step) {
  if (step % 256 == 255) executor.poll();
}

}  // namespace exchnet::sbm
