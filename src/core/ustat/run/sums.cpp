#include "core/ustat/run/sums.h"

#include <boost/multiprecision/cpp_bin_float.hpp>
#include <limits>

namespace exchnet::ustat {

// Enough for a star of eight leaves on values that span 25 powers of ten.
using Widest = boost::multiprecision::number<
    boost::multiprecision::cpp_bin_float<768, boost::multiprecision::digit_base_2>,
    boost::multiprecision::et_off>;

template <>
struct Precision<Widest> {
  static constexpr double kError = 0x1p-760;
  static constexpr double kExactBelow = 0x1p768;
  static DoubleDouble rounded(const Widest& value) {
    const auto high = static_cast<double>(value);
    if (!std::isfinite(high)) return DoubleDouble(high);
    return DoubleDouble(high) + DoubleDouble(static_cast<double>(value - Widest(high)));
  }
};

namespace {

// A signed sum, and the sum of the sizes of its terms.
template <typename Number>
struct Signed {
  Number value{};
  double size = 0;
};

template <typename Number>
double size_of(const Number& value) {
  return std::abs(static_cast<double>(value));
}

// Added in halves, so that the rounding error does not grow with the number of nodes.
template <typename Number>
Signed<Number> total_of(const Number* values, std::size_t length) {
  Signed<Number> total;
  if (length > 64) {
    total = total_of(values, length / 2);
    const Signed<Number> rest = total_of(values + length / 2, length - length / 2);
    return {total.value + rest.value, total.size + rest.size};
  }
  for (std::size_t k = 0; k < length; ++k) {
    total.value += values[k];
    total.size += size_of(values[k]);
  }
  return total;
}

template <typename Number>
Signed<Number> evaluate(const Polynomial& polynomial, const std::vector<Signed<Number>>& totals) {
  Signed<Number> sum;
  for (const auto& [steps, coefficient] : polynomial) {
    Signed<Number> term{Number(coefficient), std::abs(coefficient)};
    for (const int step : steps) {
      term.value *= totals[step].value;
      term.size *= totals[step].size;
    }
    sum.value += term.value;
    sum.size += term.size;
  }
  return sum;
}

template <typename Number>
Measured measure(const Signed<Number>& sum, bool counts) {
  const bool exact = counts && sum.size < Precision<Number>::kExactBelow;
  return {Precision<Number>::rounded(sum.value), exact ? 0 : sum.size * Precision<Number>::kError};
}

}  // namespace

DistinctSums::DistinctSums(const Plan& plan, const Source& source, bool by_node, Executor& executor)
    : plan_(plan),
      source_(source),
      by_node_(by_node),
      executor_(executor),
      exact_steps_(plan.circuit.steps().size()) {
  Contraction<double>(plan_, source_, exact_steps_).run(executor_);
  assemble(exact_steps_);
  // A count below 2^53 need not be computed again, unless it is a difference of larger ones.
  for (int place = 0; place < plan.circuit.steps().size(); ++place) {
    Vector<double>& step = exact_steps_[place];
    const Step& how = plan.circuit.steps()[place];
    const bool adds = how.kind == Step::kSum || how.kind == Step::kDifference;
    if (adds && (exact_steps_[how.first].empty() || exact_steps_[how.second].empty())) step = {};
    const auto exact = [](double value) { return value < Precision<double>::kExactBelow; };
    if (!source.cells.counts || !std::all_of(step.begin(), step.end(), exact)) step = {};
  }
  if (!settle()) refine();
}

bool DistinctSums::refine() {
  if (refined_ || is_exact()) return false;
  refined_ = true;
  compute<DoubleDouble>();
  if (!settle()) {
    compute<Widest>();
    settle();
  }
  return true;
}

bool DistinctSums::is_exact() const {
  return std::all_of(sums_.begin(), sums_.end(), [](const Sum& sum) {
    return std::all_of(sum.begin(), sum.end(), [](const Measured& at) { return at.error == 0; });
  });
}

template <typename Number>
void DistinctSums::compute() {
  StepValues<Number> values;
  for (const Vector<double>& step : exact_steps_) values.emplace_back(step.begin(), step.end());
  Contraction<Number>(plan_, source_, values).run(executor_);
  assemble(values);
}

template <typename Number>
void DistinctSums::assemble(const StepValues<Number>& values) {
  const Cells& cells = source_.cells;
  std::vector<Signed<Number>> totals;
  for (const Vector<Number>& step : values) {
    totals.push_back(total_of(step.data(), step.size()));
    if (step.size() > 1000) executor_.poll();
  }
  const Offset nodes = by_node_ ? cells.nodes() : 0;
  std::vector<Signed<Number>> parts;
  sums_.clear();
  for (const Expansion& expansion : plan_.expansions) {
    const Signed<Number> total = evaluate(expansion.total, totals);
    parts.assign(nodes, expansion.rooted ? Signed<Number>() : total);
    for (const auto& [step, polynomial] : expansion.by_node) {
      Signed<Number> scale = evaluate(polynomial, totals);
      if (!expansion.rooted) scale.value = -scale.value;
      Signed<Number>* part = &parts[cells.first_node(plan_.circuit.steps()[step].side)];
      for (const Number& value : values[step]) {
        part->value += scale.value * value;
        (part++)->size += scale.size * size_of(value);
      }
      if (nodes > 1000) executor_.poll();
    }
    Sum& sum = sums_.emplace_back();
    sum.reserve(parts.size() + 1);
    sum.push_back(measure(total, cells.counts));
    for (const Signed<Number>& part : parts) sum.push_back(measure(part, cells.counts));
  }
}

// Whether no wider type would help. A sum that is 0 never has a small relative error, but it is
// known to be 0 once it is smaller than any one of its terms can be.
bool DistinctSums::settle() {
  bool settled = true;
  for (std::size_t place = 0; place < sums_.size(); ++place) {
    for (Measured& at : sums_[place]) {
      if (at.is_accurate() || !std::isfinite(at.error)) continue;
      // Long sums can drift further than the usual estimate of the error.
      const double drift = 1024 * at.error;
      if (at.size() <= drift && 2 * drift < least_term(place)) {
        at = Measured();
      } else {
        settled = false;
      }
    }
  }
  return settled;
}

double DistinctSums::least_term(std::size_t place) {
  const Cells& cells = source_.cells;
  while (smallest_.size() < cells.layers.size()) {
    smallest_.push_back(cells.smallest(static_cast<int>(smallest_.size())));
  }
  double least = 1;
  for (const int base : plan_.expansions[place].factors) least *= smallest_[base];
  return least;
}

}  // namespace exchnet::ustat
