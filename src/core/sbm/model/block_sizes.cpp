#include "core/sbm/model/block_sizes.h"

#include <algorithm>

namespace exchnet::sbm {

BlockSizes::BlockSizes(const NodeSet& set, int blocks) : set_(&set) { resize(blocks); }

BlockSizes::BlockSizes(const NodeSet& set, int blocks, const std::vector<int>& labels)
    : BlockSizes(set, blocks) {
  for (Index node = 0; node < set.nodes; ++node) add(labels[node], set.class_of(node), 1);
}

void BlockSizes::resize(int blocks) {
  sizes_.resize(Offset{blocks} * set_->classes, 0.0);
  totals_.resize(blocks, 0.0);
}

void BlockSizes::merge(int first, int second) {
  const int last = blocks() - 1;
  for (int kind = 0; kind < set_->classes; ++kind) {
    add(first, kind, of(second, kind));
    add(second, kind, of(last, kind) - of(second, kind));
  }
  resize(last);
}

double BlockSizes::fit() const {
  double total = set_->cohorts.empty() ? -x_log_x(set_->nodes) : 0;
  for (const Index cohort : set_->cohorts) total -= x_log_x(cohort);
  for (const double size : sizes_) total += x_log_x(size);
  return total;
}

int BlockSizes::held_by(int cohort) const {
  int held = 0;
  for (int block = 0; block < blocks(); ++block) held += of(block, cohort) > 0 ? 1 : 0;
  return held;
}

// A cohort pays for its proportions, and for saying how many blocks it holds, and which.
double BlockSizes::cohort_penalty(int cohort, int held) const {
  double choices = blocks();
  for (int k = 1; k <= blocks() - held; ++k) choices *= static_cast<double>(held + k) / k;
  return (held - 1) * std::log(set_->cohorts[cohort]) / 2 + std::log(choices);
}

double BlockSizes::penalty() const {
  if (set_->cohorts.empty()) return (blocks() - 1) * std::log(set_->nodes) / 2;
  double total = 0;
  for (int cohort = 0; cohort < set_->classes; ++cohort) {
    total += cohort_penalty(cohort, held_by(cohort));
  }
  return total;
}

double BlockSizes::move_gain(int kind, int from, int to, double count) const {
  const double leaving = of(from, kind);
  const double joining = of(to, kind);
  const double gain =
      x_log_x(leaving - count) - x_log_x(leaving) + x_log_x(joining + count) - x_log_x(joining);
  const int change = (joining == 0 ? 1 : 0) - (leaving == count ? 1 : 0);
  if (change == 0 || set_->cohorts.empty()) return gain;
  const int held = held_by(kind);
  return gain + cohort_penalty(kind, held) - cohort_penalty(kind, held + change);
}

double BlockSizes::merge_gain(int first, int second) const {
  double gain = 0;
  for (int kind = 0; kind < set_->classes; ++kind) {
    gain -= family::share_fit(of(first, kind), of(first, kind) + of(second, kind));
  }
  return gain;
}

}  // namespace exchnet::sbm
