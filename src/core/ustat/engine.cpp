#include "core/ustat/engine.h"

#include <algorithm>
#include <limits>
#include <optional>

#include "core/ustat/even_mask.h"
#include "core/ustat/run/sampled_nodes.h"
#include "core/ustat/run/sums.h"

namespace exchnet::ustat {
namespace {

constexpr double kNaN = std::numeric_limits<double>::quiet_NaN();
constexpr double kInfinity = std::numeric_limits<double>::infinity();

std::size_t place_of(const Pattern& pattern, std::map<Pattern, std::size_t>& places,
                     std::vector<Pattern>& patterns) {
  const auto [found, added] = places.try_emplace(pattern, patterns.size());
  if (added) patterns.push_back(pattern);
  return found->second;
}

// The number of ways to pick `picked` distinct items in order.
DoubleDouble arrangements(Index items, int picked) {
  DoubleDouble ways(picked > 0 ? std::max(items, 0) : 1);
  for (int k = 1; k < picked; ++k) ways *= DoubleDouble(std::max(items - k, 0));
  return ways;
}

DoubleDouble choices(Index items, int picked) {
  return arrangements(items, picked) * arrangements(picked, picked).reciprocal();
}

// The entries of a Sum that are about the whole network, or about the nodes of one side.
struct Section {
  std::size_t first;
  Index length;
  int row_taken;  // 1 if each entry leaves out, or is rooted at, a row
  int column_taken;
  bool rooted;
};

// An anchor reaches ring 2 through the nodes of the other side, so their degrees set its cost. For
// a bare four-cycle, counting bits on both sides can beat following the links back from one side.
Anchoring cheapest_anchoring(const Adjacency& links, bool bare_cycles) {
  const Side side =
      links.degree_moment(kRows, 2) < links.degree_moment(kColumns, 2) ? kColumns : kRows;
  const Cells& lists = links.of(side);
  const double others = lists.rows;
  const double counting = others * others * (links.words(opposite(side)) + 2);
  const double following = static_cast<double>(lists.stored()) * lists.columns / 4;
  if (bare_cycles && links.has_bits() && counting < following) return Anchoring::root;
  return side == kRows ? Anchoring::rows : Anchoring::columns;
}

void check_merges(const std::vector<Pattern>& patterns) {
  constexpr double kMostMerges = 2e5;
  double merges = 0;
  for (const Pattern& pattern : patterns) merges += merge_count(pattern);
  if (merges > kMostMerges) {
    throw LimitError(
        "With their rows and columns merged in every way, these kernels have more than 200,000 "
        "terms, which is the limit. Use fewer distinct functions of the cells, or fewer kernels.");
  }
}

void check_memory(const Plan& plan, const Cells& cells) {
  constexpr double kMostBytes = 8e9;
  const double per_node =
      8.0 * plan.circuit.steps().size() + 32.0 * static_cast<double>(plan.expansions.size());
  if (per_node * static_cast<double>(cells.nodes()) > kMostBytes) {
    throw LimitError(
        "The sums by node for these kernels would need more than 8 GB, which is the limit. Ask for "
        "fewer or smaller kernels or motifs at a time.");
  }
}

}  // namespace

// The sums of the values or of the mask, with the data that they read.
class KernelSet::Summed {
 public:
  Summed(KernelSet& set, Subject subject, const Cells& cells, Executor& executor) {
    const bool by_node = set.specification_.by_node;
    const Plan* plan = &set.plan(subject, Anchoring::rows, executor);
    check_memory(*plan, cells);
    const bool directed = cells.type == NetworkType::directed;
    if (cells.one_mode()) {
      if (directed || plan->has_cycles()) adjacency_.emplace(cells);
    } else if (plan->has_cycles()) {
      const auto is_small = [](const Pattern& pattern) { return pattern.size() <= 4; };
      const bool quadruplets = std::all_of(set.patterns_.begin(), set.patterns_.end(), is_small);
      const Adjacency& links = adjacency_.emplace(cells);
      plan = &set.plan(subject, cheapest_anchoring(links, quadruplets && by_node), executor);
    }
    const bool sparser = adjacency_ && 4 * adjacency_->of(kColumns).stored() < cells.stored();
    const Source source{directed || sparser ? adjacency_->of(kColumns) : cells,
                        adjacency_ ? &*adjacency_ : nullptr};
    sums_.emplace(*plan, source, by_node, executor);
  }

  DistinctSums& sums() { return *sums_; }

 private:
  std::optional<Adjacency> adjacency_;
  std::optional<DistinctSums> sums_;
};

// From sums to statistics. `mask` is null if every dyad was observed.
class KernelSet::Combiner {
 public:
  Combiner(const KernelSet& set, const Cells& cells, const std::vector<Sum>& values,
           const std::vector<Sum>* mask)
      : set_(set), cells_(cells), values_(values), mask_(mask) {}

  Statistics run(Executor& executor) {
    Statistics result;
    if (set_.specification_.by_node) {
      result.rows.reserve(set_.terms_.size() * cells_.rows);
      if (!cells_.one_mode()) result.columns.reserve(set_.terms_.size() * cells_.columns);
    }
    const auto rows = static_cast<std::size_t>(cells_.first_node(kColumns));
    for (std::size_t kernel = 0; kernel < set_.terms_.size(); ++kernel) {
      const Section whole{0, 1, 0, 0, false};
      const bool rooted = set_.specification_.kernels[kernel].root != kNone;
      append(kernel, whole, false, result.estimate);
      if (set_.specification_.exact_counts) append(kernel, whole, true, result.count);
      if (!set_.specification_.by_node) continue;
      if (!cells_.one_mode()) append(kernel, {1, cells_.rows, 1, 0, rooted}, rooted, result.rows);
      append(kernel, {1 + rows, cells_.columns, 0, 1, rooted}, rooted,
             cells_.one_mode() ? result.rows : result.columns);
      if (cells_.rows + cells_.columns > 1000) executor.poll();
    }
    return result;
  }

  // Whether the errors of the sums were small beside every value.
  bool was_accurate() const { return accurate_; }

 private:
  // Applies arrangements() or choices() to what is free of a p x q submatrix in this section.
  template <typename Ways>
  DoubleDouble ways(const Ways& count, const Section& section, int rows, int columns) const {
    const int rooted = section.rooted ? 1 : 0;
    return count(cells_.rows - section.row_taken, rows - rooted * section.row_taken) *
           count(cells_.columns - section.column_taken, columns - rooted * section.column_taken);
  }

  void append(std::size_t place, const Section& section, bool as_count, std::vector<double>& out) {
    const Kernel& kernel = set_.specification_.kernels[place];
    const bool other_side =
        section.rooted && (kernel.root < kernel.rows) != (section.row_taken == 1);
    const int rooted = section.rooted ? 1 : 0;
    const bool fits =
        cells_.rows - section.row_taken >= kernel.rows - rooted * section.row_taken &&
        cells_.columns - section.column_taken >= kernel.columns - rooted * section.column_taken;
    if (other_side || !fits) {
      out.insert(out.end(), section.length, as_count ? 0 : kNaN);
      return;
    }
    parts_.clear();
    for (const Term& term : set_.terms_[place]) {
      const Pattern& pattern = set_.patterns_[term.pattern];
      Part& part = parts_.emplace_back(
          Part{DoubleDouble(term.coefficient), &values_[term.pattern][section.first], nullptr});
      if (mask_ != nullptr) {
        part.observed = &(*mask_)[set_.shape_of_[term.pattern]][section.first];
      } else {
        part.scale *= ways(arrangements, section, pattern.rows, pattern.columns).reciprocal();
      }
    }
    std::optional<DoubleDouble> submatrices;
    if (as_count) submatrices = ways(choices, section, kernel.rows, kernel.columns);
    const bool is_deleted = section.first > 0 && !as_count;
    for (Index entry = 0; entry < section.length; ++entry) {
      const double quick = is_deleted ? mean_in_doubles(entry) : kNaN;
      out.push_back(std::isnan(quick) ? finish(mean(entry), submatrices) : quick);
    }
  }

  // A term of the kernel at hand. Its mean is `scale` times a sum, over any `observed` one.
  struct Part {
    DoubleDouble scale;
    const Measured* sums;
    const Measured* observed;
  };

  struct Mean {
    Measured sum;
    double size = 0;  // of the terms
    bool unobserved = false;
    bool unreliable = false;
  };

  // NaN unless the terms are accurate and hardly cancel, as is the case for most nodes.
  double mean_in_doubles(Index entry) const {
    constexpr double kMostCancelled = 16;
    double total = 0;
    double size = 0;
    double error = 0;
    for (const Part& part : parts_) {
      const Measured& sum = part.sums[entry];
      auto scale = static_cast<double>(part.scale);
      if (part.observed != nullptr) {
        const Measured& observed = part.observed[entry];
        scale /= static_cast<double>(observed.value);
        error += std::abs(scale) * sum.size() * observed.error / observed.size();
      }
      if (!sum.is_accurate()) return kNaN;
      total += scale * static_cast<double>(sum.value);
      size += std::abs(scale) * sum.size();
      error += std::abs(scale) * sum.error;
    }
    const double kept = std::abs(total);
    return size <= kMostCancelled * kept && error <= kTolerance * kept && size < kInfinity ? total
                                                                                           : kNaN;
  }

  Mean mean(Index entry) const {
    Mean mean;
    for (const Part& part : parts_) {
      const Measured& sum = part.sums[entry];
      DoubleDouble scale = part.scale;
      double error = sum.error;
      if (part.observed != nullptr) {
        const Measured& observed = part.observed[entry];
        mean.unobserved |= observed.size() == 0;
        error += sum.size() * observed.error / observed.size();
        scale *= observed.value.reciprocal();
      }
      const double weight = std::abs(static_cast<double>(scale));
      mean.sum.value += scale * sum.value;
      mean.sum.error += weight * error;
      mean.size += weight * sum.size();
      mean.unreliable |= !sum.is_accurate();
    }
    return mean;
  }

  double finish(const Mean& mean, const std::optional<DoubleDouble>& scale) {
    if (mean.unobserved) return kNaN;
    if (mean.unreliable || !std::isfinite(mean.size)) return kInfinity;
    accurate_ &= mean.sum.is_accurate();
    const double noise = mean.sum.error + mean.size * Precision<DoubleDouble>::kError;
    if (mean.sum.size() <= noise) return 0;
    return static_cast<double>(scale ? mean.sum.value * *scale : mean.sum.value);
  }

  const KernelSet& set_;
  const Cells& cells_;
  const std::vector<Sum>& values_;
  const std::vector<Sum>* mask_;
  std::vector<Part> parts_;
  bool accurate_ = true;
};

KernelSet::KernelSet(Specification specification)
    : specification_(std::move(specification)), layers_(specification_.binary) {
  std::map<Pattern, std::size_t> places;
  for (Kernel& kernel : specification_.kernels) {
    if (specification_.type != NetworkType::bipartite) {
      kernel.columns = std::max(std::exchange(kernel.rows, 0), kernel.columns);
    }
    std::map<Pattern, double> gathered;
    for (const Monomial& monomial : kernel.monomials) {
      gathered[pattern_of(kernel, monomial)] += monomial.coefficient;
    }
    std::vector<Term>& terms = terms_.emplace_back();
    for (const auto& [pattern, coefficient] : gathered) {
      if (coefficient != 0) terms.push_back({coefficient, place_of(pattern, places, patterns_)});
    }
  }
  check_merges(patterns_);
  places.clear();
  // The mask's only layer is the first of its own table.
  for (Pattern shape : patterns_) {
    for (LayerId& layer : shape.cells) layer = std::min(layer, 1);
    shape_of_.push_back(place_of(canonical(shape), places, shapes_));
  }
}

// A row or a column that the monomial does not touch changes no mean, so it is dropped.
Pattern KernelSet::pattern_of(const Kernel& kernel, const Monomial& monomial) {
  Pattern pattern{specification_.type, kernel.rows, kernel.columns};
  if (!pattern.fits()) throw LimitError("The kernel is too large.");
  NodeSet touched = 0;
  for (const Factor& factor : monomial.factors) {
    if (pattern.one_mode() && factor.row == factor.column) {
      throw InputError("A kernel cannot read the diagonal of a one-mode network.");
    }
    LayerId& layer = pattern.cell(factor.row, factor.column);
    layer = layers_.product(layer, layers_.base(factor.layer));
    touched |= only(factor.row) | only(kernel.rows + factor.column);
  }
  if (specification_.by_node && kernel.root == kNone) pattern.marks.fill(1);
  if (specification_.by_node && kernel.root != kNone) pattern.marks[kernel.root] = 1;
  return canonical(pattern.induced(touched));
}

const Plan& KernelSet::plan(Subject subject, Anchoring anchoring, Executor& executor) {
  const auto found = plans_.find({subject, anchoring});
  if (found != plans_.end()) return found->second;
  LayerTable of_mask({true});
  of_mask.base(0);
  const bool of_values = subject == Subject::values;
  std::vector<Combination> sums;
  for (const Pattern& pattern : of_values ? patterns_ : shapes_) {
    sums.push_back(subject == Subject::missing_dyads ? complemented(pattern)
                                                     : Combination{{pattern, 1.0}});
  }
  return plans_
      .try_emplace({subject, anchoring}, sums, of_values ? layers_ : of_mask, anchoring, executor)
      .first->second;
}

Statistics KernelSet::evaluate(const Cells& cells, const Mask& mask, Executor& executor) {
  // The mask is summed through the shorter of its two lists, so that sparse input stays sparse.
  const Offset missing = mask.missing_count();
  const bool is_listed = missing > 0 && mask.form != MaskForm::nodes;
  const bool list_observed = 2 * missing > mask.dyad_count();
  const SparseMatrix listed = is_listed ? list_dyads(mask, list_observed) : SparseMatrix();
  const Cells dyads{cells.rows,    cells.columns, listed.start.data(), listed.index.data(),
                    {BaseLayer()}, true,          cells.type};
  std::optional<Summed> of_mask;
  std::vector<Sum> closed_form;
  const std::vector<Sum>* observed = nullptr;
  const auto has_cycle = [](const Pattern& shape) { return shape.core(shape.nodes()) != 0; };
  if (is_listed && std::any_of(shapes_.begin(), shapes_.end(), has_cycle) &&
      is_large_and_even({dyads, list_observed}, executor)) {
    closed_form = even_mask_sums(shapes_, {dyads, list_observed}, specification_.by_node);
    observed = &closed_form;
  } else if (is_listed) {
    of_mask.emplace(*this, list_observed ? Subject::observed_dyads : Subject::missing_dyads, dyads,
                    executor);
    observed = &of_mask->sums().sums();
  } else if (missing > 0) {
    closed_form = sampled_node_sums(shapes_, mask, specification_.by_node);
    observed = &closed_form;
  }
  Summed of_values(*this, Subject::values, cells, executor);
  DistinctSums& sums = of_values.sums();
  if (specification_.exact_counts && missing == 0) sums.refine();

  Combiner combiner(*this, cells, sums.sums(), observed);
  Statistics result = combiner.run(executor);
  if (combiner.was_accurate()) return result;
  const bool refined_mask = of_mask && of_mask->sums().refine();
  return sums.refine() || refined_mask ? combiner.run(executor) : result;
}

}  // namespace exchnet::ustat
