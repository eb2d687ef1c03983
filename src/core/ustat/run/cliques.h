// The sums of complete one-mode patterns: each clique of the network, in every order of its nodes.
#pragma once

#include <algorithm>
#include <atomic>
#include <map>
#include <numeric>
#include <vector>

#include "core/ustat/plan/plan.h"
#include "core/ustat/run/clique_walk.h"
#include "core/ustat/run/sweep.h"

namespace exchnet::ustat {

template <typename Number>
class CliqueRunner {
 public:
  // `steps` are clique steps of the circuit. Their weights are among `values`.
  CliqueRunner(const Cells& lists, const Plan& plan, const std::vector<int>& steps,
               StepValues<Number>& values)
      : lists_(lists), plan_(plan), steps_(steps), values_(values), upward_(lists) {
    for (std::size_t target = 0; target < steps.size(); ++target) {
      add_orders(plan.circuit.cliques()[plan.circuit.steps()[steps[target]].first], target);
    }
  }

  void run(Executor& executor) {
    const double cost = 16.0 + static_cast<double>(terms_[largest_].size() * largest_);
    constexpr double kWords = static_cast<double>(sizeof(Number)) / sizeof(double);
    check_clique_work(upward_, largest_, cost * kWords * kWords, executor);
    const Index nodes = lists_.columns;
    const std::size_t length = nodes * steps_.size();
    const Index chunks = private_sums(upward_.triangle_work(), static_cast<double>(length));
    StepValues<Number> parts(chunks);
    std::atomic<Offset> done{0};
    executor.for_each(chunks, [&](std::size_t chunk, int /*worker*/) {
      parts[chunk].resize(length);
      CliqueWalk walk(upward_, largest_, executor);
      std::vector<Number> factors(slots_.size());
      constexpr Offset kRun = 8;
      for (Offset first = static_cast<Offset>(chunk) * kRun; first < nodes;
           first += chunks * kRun) {
        for (Offset node = first; node < std::min<Offset>(nodes, first + kRun); ++node) {
          walk.from(static_cast<Index>(node),
                    [&](int size) { add(walk, size, factors.data(), parts[chunk].data()); });
        }
        executor.progress("Counting cliques", static_cast<double>(done += kRun) / (nodes + kRun));
      }
    });
    for (Index chunk = 1; chunk < chunks; ++chunk) add_to(parts[0], parts[chunk]);
    for (const int step : steps_) values_[step].resize(nodes);
    const Number* sum = parts[0].data();
    for (Index node = 0; node < nodes; ++node) {
      for (const int step : steps_) values_[step][node] = *sum++;
    }
  }

 private:
  // A value of the link between two positions of a clique, or the weight of `later` if they are
  // one.
  struct Reading {
    const Number* values;
    int earlier;
    int later;
    int slot;
  };

  struct Credit {
    int position;
    std::size_t target;
    Number times;
  };

  // A product of readings, and the sums that it is added to.
  struct Term {
    std::vector<int> slots;
    std::vector<Credit> credits;
  };

  const Number* layer_values(LayerId layer) {
    const auto [place, added] = layers_.try_emplace(layer, nullptr);
    if (added) place->second = link_values_.make(lists_, plan_.layers.factors(layer));
    return place->second;
  }

  // Values that are all 1 need no reading.
  void read(const Number* values, int earlier, int later, std::vector<int>& slots) {
    if (values == nullptr) return;
    const auto [place, added] =
        slots_.try_emplace({values, earlier, later}, static_cast<int>(slots_.size()));
    if (added) readings_[std::max(later + 1, 2)].push_back({values, earlier, later, place->second});
    slots.push_back(place->second);
  }

  // Orders that multiply the same readings share a term.
  void add_orders(const Clique& clique, std::size_t target) {
    largest_ = std::max(largest_, clique.size);
    std::vector<Term>& terms = terms_[clique.size];
    std::vector<int> order(clique.size);
    std::iota(order.begin(), order.end(), 0);
    do {
      std::vector<int> slots;
      for (int later = 0; later < clique.size; ++later) {
        const int weight = clique.weights[order[later]];
        if (weight != kNone) read(values_[weight].data(), later, later, slots);
        for (int earlier = 0; earlier < later; ++earlier) {
          read(layer_values(clique.layers[order[later]][order[earlier]]), earlier, later, slots);
        }
      }
      auto term = std::find_if(terms.begin(), terms.end(),
                               [&](const Term& other) { return other.slots == slots; });
      if (term == terms.end()) term = terms.insert(term, {slots, {}});
      const auto root = static_cast<int>(std::find(order.begin(), order.end(), 0) - order.begin());
      auto credit = std::find_if(term->credits.begin(), term->credits.end(), [&](const Credit& at) {
        return at.position == root && at.target == target;
      });
      if (credit == term->credits.end()) credit = term->credits.insert(credit, {root, target, {}});
      credit->times += Number(1);
    } while (std::next_permutation(order.begin(), order.end()));
  }

  // The readings of the smaller cliques that this one extends are still among `factors`.
  void add(const CliqueWalk& walk, int size, Number* factors, Number* sums) const {
    for (const Reading& at : readings_[size]) {
      factors[at.slot] = at.values[at.earlier == at.later ? walk.node(at.later)
                                                          : walk.entry(at.earlier, at.later)];
    }
    for (const Term& term : terms_[size]) {
      Number product(1);
      for (const int slot : term.slots) product *= factors[slot];
      if (static_cast<double>(product) == 0) continue;
      for (const Credit& credit : term.credits) {
        sums[walk.node(credit.position) * steps_.size() + credit.target] += product * credit.times;
      }
    }
  }

  const Cells& lists_;
  const Plan& plan_;
  const std::vector<int>& steps_;
  StepValues<Number>& values_;
  UpwardLinks upward_;
  LinkValues<Number> link_values_;
  std::map<LayerId, const Number*> layers_;
  std::map<std::tuple<const Number*, int, int>, int> slots_;
  std::array<std::vector<Reading>, Clique::kMostNodes + 1> readings_;  // by the size that adds them
  std::array<std::vector<Term>, Clique::kMostNodes + 1> terms_;        // by size
  int largest_ = 0;
};

}  // namespace exchnet::ustat
