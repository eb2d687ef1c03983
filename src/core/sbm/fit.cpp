#include "core/sbm/fit.h"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <optional>
#include <utility>

namespace exchnet::sbm {
namespace {

// Renumbers the blocks that hold a node, and returns how many do.
Blocks drop_empty_blocks(const Shape& shape, Labels& labels, Blocks blocks) {
  for (int side = 0; side < shape.sides(); ++side) {
    std::vector<int> number(blocks[side], 0);
    for (const int label : labels[side]) number[label] = 1;
    int kept = 0;
    for (int& used : number) kept += std::exchange(used, kept);
    for (int& label : labels[side]) label = number[label];
    blocks = shape.resized(blocks, side, kept - blocks[side]);
  }
  return blocks;
}

// The fewest blocks that there can be: one, or those of the known labels.
Solution first_solution(const Model& model, const EmOptions& options, Executor& executor) {
  const Problem& problem = model.problem;
  Solution first{problem.known,
                 {std::max(problem.anchored[0], 1), std::max(problem.anchored[1], 1)},
                 problem.nuisance};
  for (int side = 0; side < problem.shape.sides(); ++side) {
    if (problem.anchored[side] == 0) first.labels[side].assign(problem.shape.nodes[side], 0);
  }
  if (problem.anchored != Blocks{}) {
    first.labels =
        estimate_from(model, first.labels, first.blocks, options, executor).memberships.likeliest();
  }
  return first;
}

// Among fits whose scores are equal but for rounding, the one for which the fewest blocks were
// tried.
bool is_better(const PathEntry& a, const PathEntry& b) {
  return std::pair(std::round(1e6 * a.score), b.tried) >
         std::pair(std::round(1e6 * b.score), a.tried);
}

// The converged fits so far: each in brief, and the best in full.
class Path {
 public:
  Path(const Model& model, const EmOptions& options, Executor& executor)
      : model_(model), options_(options), executor_(executor) {}

  // Runs the EM from the solutions that it has not yet seen. False if there were none.
  bool extend(Search& search);

  // Hard labels drain a weak block, which the EM may still find from an even split. True if that
  // gave a better fit.
  bool try_weak_blocks(Search& search);

  const Estimate& best() const { return best_; }

  Fit finish() {
    Fit fit{{}, std::move(best_)};
    for (auto& item : entries_) fit.path.push_back(std::move(item.second));
    return fit;
  }

 private:
  void fit_unsupported_size(Search& search);

  // For a fit that is unlikely to be chosen. Dyad terms make each iteration far dearer.
  EmOptions loosened() const {
    return {options_.tolerance * (model_.dyads == nullptr ? 300 : 10'000), options_.max_iterations};
  }

  const Model& model_;
  EmOptions options_;
  Executor& executor_;
  std::map<Blocks, PathEntry> entries_;
  Estimate best_;
  bool has_best_ = false;
  std::mutex lock_;
};

bool Path::extend(Search& search) {
  constexpr double kOutOfReach = 10;
  std::vector<const Solution*> fresh = search.allowed_solutions();
  const auto seen = [&](const Solution* solution) { return entries_.count(solution->blocks) > 0; };
  fresh.erase(std::remove_if(fresh.begin(), fresh.end(), seen), fresh.end());
  // The largest take longest, so they go first.
  std::reverse(fresh.begin(), fresh.end());
  const std::size_t total = entries_.size() + fresh.size();
  if (total == 1 && !fresh.empty() && search.is_beaten_from_below(fresh[0]->blocks)) {
    fit_unsupported_size(search);
    return true;
  }
  executor_.for_each(fresh.size(), [&](std::size_t task, int /*worker*/) {
    // Blocks that the data do not support creep for hundreds of iterations, and change nothing.
    EmOptions options = options_;
    if (fresh[task]->score < search.best().score - kOutOfReach) options = loosened();
    Estimate estimate =
        estimate_from(model_, fresh[task]->labels, fresh[task]->blocks, options, executor_);
    std::unique_lock<std::mutex> guard(lock_);
    entries_[estimate.entry.tried] = estimate.entry;
    if (!has_best_ || is_better(estimate.entry, best_.entry)) best_ = std::move(estimate);
    has_best_ = true;
    const double done = static_cast<double>(entries_.size()) / static_cast<double>(total);
    guard.unlock();
    executor_.progress("Fitting each number of blocks", done);
  });
  return !fresh.empty();
}

bool Path::try_weak_blocks(Search& search) {
  // The leading vector of weak blocks barely stands out from those of the noise.
  constexpr int kPatience = 8;
  const Blocks target{2, 2};
  const auto known = entries_.find(target);
  if (best_.entry.blocks != Blocks{1, 1} || known == entries_.end()) return false;
  for (const Solution& start : search.even_starts(target, 1, kPatience)) {
    Estimate estimate = estimate_from(model_, start.labels, target, loosened(), executor_);
    if (is_better(estimate.entry, known->second)) known->second = estimate.entry;
    if (is_better(estimate.entry, best_.entry)) best_ = std::move(estimate);
  }
  return best_.entry.blocks != Blocks{1, 1};
}

// The user has asked for more blocks than the ICL wants. Its best labels then put a stray node or
// two in the extra blocks, so the fit is chosen by the bound instead, from even starts too.
void Path::fit_unsupported_size(Search& search) {
  const Solution& found = search.best();
  const int count = model_.problem.listed_entries() > 2'000'000 ? 1 : 7;
  std::vector<Solution> starts = search.even_starts(found.blocks, count);
  starts.push_back(found);
  std::vector<Estimate> estimates(starts.size());
  executor_.for_each(starts.size(), [&](std::size_t task, int /*worker*/) {
    estimates[task] = estimate_from(model_, starts[task].labels, found.blocks, options_, executor_);
  });
  const auto rank = [](const Estimate& estimate) {
    return std::pair(estimate.entry.blocks[0] + estimate.entry.blocks[1], estimate.entry.bound);
  };
  best_ =
      std::move(*std::max_element(estimates.begin(), estimates.end(),
                                  [&](const auto& a, const auto& b) { return rank(a) < rank(b); }));
  entries_[found.blocks] = best_.entry;
  has_best_ = true;
}

// Searches on the model as linearised at the best labels so far, until they stop improving.
void search_with_dyad_terms(const Model& model, const SearchOptions& options, Solution start,
                            Problem& working, std::optional<Search>& search, Executor& executor) {
  constexpr int kMostRounds = 5;
  Solution centre = start;
  Parameters warm{{}, {}, model.problem.nuisance};
  double reached = -HUGE_VAL;
  for (int round = 0; round < kMostRounds; ++round) {
    const Em exact(model, centre.labels, centre.blocks, warm, executor);
    const double icl = exact.bound() - model.problem.penalty(centre.blocks);
    if (round > 1 && icl < reached + 1) return;
    reached = icl;
    warm = exact.parameters();
    working = exact.linearised();
    start.nuisance = centre.nuisance = working.nuisance;
    search.emplace(working, options, executor);
    search->run({start, centre});
    if (search->best().labels == centre.labels) return;
    centre = search->best();
  }
}

}  // namespace

Estimate estimate_from(const Model& model, const Labels& start, const Blocks& blocks,
                       const EmOptions& options, Executor& executor) {
  const Problem& problem = model.problem;
  Estimate estimate;
  PathEntry& entry = estimate.entry;
  entry = {start, blocks, blocks};
  entry.tolerance = options.tolerance;
  estimate.parameters.nuisance = problem.nuisance;
  Labels labels = start;
  bool moved = false;
  for (Blocks before{}; before != entry.blocks;) {
    before = entry.blocks;
    Em em(model, labels, entry.blocks, estimate.parameters, executor);
    estimate.trace.clear();
    entry.converged = em.converge(options, estimate.trace);
    entry.bound = em.bound();
    estimate.parameters = em.parameters();
    estimate.pairs = em.pairs().list(entry.blocks);
    estimate.memberships = em.memberships();
    const Labels previous = std::exchange(labels, em.memberships().likeliest());
    moved = labels != previous;
    entry.blocks = drop_empty_blocks(problem.shape, labels, entry.blocks);
  }
  entry.loglik = moved ? Em(model, labels, entry.blocks, estimate.parameters, executor).bound()
                       : estimate.trace.front();
  const auto conclude = [&](auto own) {
    return own.conclude(problem, estimate.memberships, estimate.parameters.nuisance, executor);
  };
  estimate.design = std::visit(conclude, problem.model.design);
  entry.bound += estimate.design.gain;
  entry.loglik += estimate.design.gain;
  entry.icl = entry.loglik - problem.penalty(entry.blocks, Criterion::icl);
  entry.evidence = entry.bound - problem.penalty(entry.blocks, Criterion::evidence);
  entry.score = problem.criterion == Criterion::icl ? entry.icl : entry.evidence;
  return estimate;
}

Fit fit_path(const Model& model, const SearchOptions& search_options, const EmOptions& em,
             Executor& executor) {
  Solution start = first_solution(model, em, executor);
  Problem working;
  std::optional<Search> search;
  if (model.dyads == nullptr) {
    search.emplace(model.problem, search_options, executor).run({start});
  } else {
    search_with_dyad_terms(model, search_options, std::move(start), working, search, executor);
  }
  // The EM can move the best size, and the sizes around that one must be tried too.
  Path path(model, em, executor);
  while (path.extend(*search)) search->surround(path.best().entry.tried);
  if (model.problem.criterion == Criterion::evidence && path.try_weak_blocks(*search)) {
    search->surround(path.best().entry.tried);
    path.extend(*search);
  }
  return path.finish();
}

}  // namespace exchnet::sbm
