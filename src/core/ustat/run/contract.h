// Runs a circuit on the data, in one number type.
#pragma once

#include <algorithm>
#include <functional>
#include <vector>

#include "core/base/stage.h"
#include "core/ustat/plan/plan.h"
#include "core/ustat/run/cliques.h"
#include "core/ustat/run/sweep.h"

namespace exchnet::ustat {

// `adjacency` is needed only for a plan with cycles.
struct Source {
  const Cells& cells;
  const Adjacency* adjacency;
};

template <typename Number>
class Contraction {
 public:
  Contraction(const Plan& plan, const Source& source, StepValues<Number>& values)
      : plan_(plan), source_(source), values_(values) {}

  // Computes every step that has no value yet.
  void run(Executor& executor) {
    const UniqueList<Step>& steps = plan_.circuit.steps();
    std::vector<std::vector<int>> rounds(Step::kSweepRound + 1);
    for (int step = 0; step < steps.size(); ++step) {
      if (!values_[step].empty()) continue;
      rounds.resize(std::max<std::size_t>(rounds.size(), steps[step].round + 1));
      rounds[steps[step].round].push_back(step);
    }
    const std::vector<SweepJob> jobs = sweep_jobs(of_kind(rounds[Step::kSweepRound], Step::kSwept));
    for (std::size_t round = 0; round < rounds.size(); ++round) {
      const std::vector<int> spreads = of_kind(rounds[round], Step::kSpread);
      if (!spreads.empty()) {
        spread_all(source_.cells, plan_.layers, plan_.circuit, spreads, values_, executor);
      }
      const std::vector<int> cliques = of_kind(rounds[round], Step::kClique);
      if (!cliques.empty()) {
        // Cliques are quick beside any sweep.
        Stage stage(executor, 0, jobs.empty() ? 1 : 0);
        CliqueRunner<Number>(source_.adjacency->of(kColumns), plan_, cliques, values_).run(stage);
      }
      if (round == Step::kSweepRound) {
        for (const SweepJob& job : jobs) {
          Stage stage(executor, job.work_before / jobs.back().work_after,
                      job.work_after / jobs.back().work_after);
          run_sweep(job, stage);
        }
      }
      for (const int step : rounds[round]) combine(step, executor);
    }
  }

 private:
  struct SweepJob {
    const Sweep* sweep;
    std::vector<int> steps;    // of the circuit
    std::vector<int> targets;  // the matching steps of the sweep
    double work_before = 0;
    double work_after = 0;
  };

  std::vector<int> of_kind(std::vector<int> steps, Step::Kind kind) const {
    const auto differs = [&](int step) { return plan_.circuit.steps()[step].kind != kind; };
    steps.erase(std::remove_if(steps.begin(), steps.end(), differs), steps.end());
    return steps;
  }

  // Refuses work past the limit before any of it is done.
  std::vector<SweepJob> sweep_jobs(const std::vector<int>& swept) const {
    std::vector<SweepJob> jobs;
    double work = 0;
    for (const Sweep& sweep : plan_.circuit.sweeps()) {
      SweepJob job{&sweep, {}, {}, work};
      for (const int place : swept) {
        const Step& step = plan_.circuit.steps()[place];
        if (&plan_.circuit.sweeps()[step.second] != &sweep) continue;
        job.steps.push_back(place);
        job.targets.push_back(step.first);
      }
      if (job.steps.empty()) continue;
      work += 1 + sweep_work(*source_.adjacency, sweep, steps_behind(sweep, job.targets),
                             Lanes<Number>::kWidth);
      job.work_after = work;
      jobs.push_back(std::move(job));
    }
    // A product costs about the square of the number of words in a number.
    constexpr double kWords = static_cast<double>(sizeof(Number)) / sizeof(double);
    check_sweep_work(work * kWords * kWords);
    return jobs;
  }

  void run_sweep(const SweepJob& job, Executor& executor) {
    const SweepRunner<Number> runner(*source_.adjacency, plan_.layers, *job.sweep, values_,
                                     job.targets);
    StepValues<Number> sums = runner.run(executor);
    for (std::size_t k = 0; k < sums.size(); ++k) values_[job.steps[k]] = std::move(sums[k]);
  }

  // The steps that work node by node.
  void combine(int place, Executor& executor) {
    const Step& step = plan_.circuit.steps()[place];
    Vector<Number>& value = values_[place];
    const auto apply = [&](auto operation) {
      value = values_[step.first];
      std::transform(value.begin(), value.end(), values_[step.second].begin(), value.begin(),
                     operation);
      if (value.size() > 1000) executor.poll();
    };
    if (step.kind == Step::kOnes) value.assign(source_.cells.size(step.side), Number(1));
    if (step.kind == Step::kProduct) apply(std::multiplies<Number>());
    if (step.kind == Step::kSum) apply(std::plus<Number>());
    if (step.kind == Step::kDifference) apply(std::minus<Number>());
  }

  const Plan& plan_;
  const Source& source_;
  StepValues<Number>& values_;
};

}  // namespace exchnet::ustat
