#include "core/sbm/fit.h"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <numeric>
#include <optional>
#include <utility>

namespace exchnet::sbm {
namespace {

// Renumbers the blocks that hold a node, and returns how many do.
Sizes drop_empty_blocks(Labels& labels, Sizes blocks) {
  for (std::size_t set = 0; set < blocks.size(); ++set) {
    std::vector<int> number(blocks[set], 0);
    for (const int label : labels[set]) number[label] = 1;
    blocks[set] = 0;
    for (int& used : number) blocks[set] += std::exchange(used, blocks[set]);
    for (int& label : labels[set]) label = number[label];
  }
  return blocks;
}

// What both criteria take for the proportions, given the blocks that each network holds.
double proportion_penalty(const Problem& problem, const Labels& labels, const Sizes& blocks) {
  double total = 0;
  for (int set = 0; set < problem.set_count(); ++set) {
    total += BlockSizes(problem.sets[set], blocks[set], labels[set]).penalty();
  }
  return total;
}

// Whether a network with proportions of its own has lost a block.
bool has_lost_block(const Problem& problem, const Labels& before, const Labels& after,
                    const Sizes& blocks) {
  return !problem.sets.front().cohorts.empty() &&
         proportion_penalty(problem, after, blocks) < proportion_penalty(problem, before, blocks);
}

// The fewest blocks that there can be: one, or those of the known labels.
Solution first_solution(const Problem& problem, const EmOptions& options, Executor& executor) {
  Solution first{{}, {}, problem.first_nuisance()};
  bool anchored = false;
  for (const NodeSet& set : problem.sets) {
    first.labels.push_back(set.anchored > 0 ? set.known : std::vector<int>(set.nodes, 0));
    first.blocks.push_back(std::max(set.anchored, 1));
    anchored = anchored || set.anchored > 0;
  }
  if (anchored) {
    first.labels = estimate_from(problem, first.labels, first.blocks, options, executor).labels;
  }
  return first;
}

void record(const Problem& problem, const Em& em, Estimate& estimate) {
  const Sizes& blocks = estimate.entry.blocks;
  estimate.entry.bound = em.bound();
  estimate.parameters = em.parameters();
  estimate.pairs.clear();
  for (int tie = 0; tie < problem.tie_count(); ++tie) {
    estimate.pairs.push_back(em.pairs(tie).list(problem.ties[tie].blocks(blocks)));
  }
  const std::vector<double> shares =
      problem.relation_count() > 1 ? em.bound_shares() : std::vector{em.bound()};
  estimate.relations.clear();
  for (int relation = 0; relation < problem.relation_count(); ++relation) {
    const Memberships& memberships = em.memberships(relation);
    estimate.relations.push_back(
        {memberships, em.own_pairs(relation).list(memberships.blocks()), {}, shares[relation]});
  }
}

// Returns what the designs add to the bound.
double conclude_designs(const Problem& problem, Estimate& estimate, Executor& executor) {
  double gain = 0;
  for (int index = 0; index < problem.relation_count(); ++index) {
    const Relation& relation = problem.relations[index];
    RelationEstimate& found = estimate.relations[index];
    const Nuisance& nuisance = estimate.parameters[problem.placements[index].tie].nuisance;
    found.design = std::visit(
        [&](auto own) { return own.conclude(relation, found.memberships, nuisance, executor); },
        relation.model.design);
    gain += found.design.gain;
  }
  return gain;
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
  Path(const Problem& problem, const EmOptions& options, Executor& executor)
      : problem_(problem), options_(options), executor_(executor) {}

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

  void run(const std::vector<PathEntry>& plans);
  std::vector<PathEntry> close_calls() const;

  // For a fit that is unlikely to be chosen. Dyad terms make each iteration far dearer.
  static constexpr double kLoosest = 10'000;
  EmOptions loosened() const {
    return {options_.tolerance * (problem_.dyad_terms() == 0 ? 300 : kLoosest),
            options_.max_iterations};
  }
  double tolerance_for(const Solution& solution, const Solution& best) const;

  const Problem& problem_;
  EmOptions options_;
  Executor& executor_;
  std::map<Sizes, PathEntry> entries_;
  Estimate best_;
  bool has_best_ = false;
  std::mutex lock_;
};

// Blocks that the data do not support creep for hundreds of iterations, and change nothing. The
// farther a size is behind, the sooner its EM may stop.
double Path::tolerance_for(const Solution& solution, const Solution& best) const {
  constexpr double kOutOfReach = 10;
  const double gap = best.score - solution.score;
  if (gap <= kOutOfReach) return options_.tolerance;
  const double share = gap / 50 / (1 + std::abs(best.score));
  return std::clamp(share, loosened().tolerance, kLoosest * options_.tolerance);
}

// Runs the EM from each plan's start, with its tolerance.
void Path::run(const std::vector<PathEntry>& plans) {
  std::size_t finished = 0;
  executor_.for_each(plans.size(), [&](std::size_t task, int /*worker*/) {
    const PathEntry& plan = plans[task];
    Estimate estimate = estimate_from(problem_, plan.start, plan.tried,
                                      {plan.tolerance, options_.max_iterations}, executor_);
    std::unique_lock<std::mutex> guard(lock_);
    // A size that is fitted again keeps the better of its two fits.
    const auto [place, is_new] = entries_.try_emplace(plan.tried, estimate.entry);
    if (!is_new && is_better(estimate.entry, place->second)) place->second = estimate.entry;
    if (!has_best_ || is_better(estimate.entry, best_.entry)) best_ = std::move(estimate);
    has_best_ = true;
    const double done = static_cast<double>(++finished) / static_cast<double>(plans.size());
    guard.unlock();
    executor_.progress("Fitting each number of blocks", done);
  });
}

// The sizes that were stopped soonest, and may yet be the best.
std::vector<PathEntry> Path::close_calls() const {
  constexpr double kIterationsLeft = 10;
  std::vector<PathEntry> plans;
  for (const auto& [size, entry] : entries_) {
    const double left = kIterationsLeft * entry.tolerance * std::abs(entry.bound);
    if (entry.tolerance > loosened().tolerance && entry.score + left >= best_.entry.score) {
      plans.push_back(entry);
      plans.back().tolerance = loosened().tolerance;
    }
  }
  return plans;
}

bool Path::extend(Search& search) {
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
  const Solution& leader = search.best();
  std::vector<PathEntry> plans;
  for (const Solution* solution : fresh) {
    plans.push_back({solution->labels, solution->blocks, {}});
    plans.back().tolerance = tolerance_for(*solution, leader);
  }
  run(plans);
  run(close_calls());
  return !fresh.empty();
}

bool Path::try_weak_blocks(Search& search) {
  // The leading vector of weak blocks barely stands out from those of the noise.
  constexpr int kPatience = 8;
  const Sizes single(problem_.sets.size(), 1);
  const Sizes target(problem_.sets.size(), 2);
  const auto known = entries_.find(target);
  if (best_.entry.blocks != single || known == entries_.end()) return false;
  for (const Solution& start : search.even_starts(target, 1, kPatience)) {
    Estimate estimate = estimate_from(problem_, start.labels, target, loosened(), executor_);
    if (is_better(estimate.entry, known->second)) known->second = estimate.entry;
    if (is_better(estimate.entry, best_.entry)) best_ = std::move(estimate);
  }
  return best_.entry.blocks != single;
}

// The user has asked for more blocks than the ICL wants. Its best labels then put a stray node or
// two in the extra blocks, so the fit is chosen by the bound instead, from even starts too.
void Path::fit_unsupported_size(Search& search) {
  const Solution& found = search.best();
  const int count = problem_.listed_entries() > 2'000'000 ? 1 : 7;
  std::vector<Solution> starts = search.even_starts(found.blocks, count);
  starts.push_back(found);
  std::vector<Estimate> estimates(starts.size());
  executor_.for_each(starts.size(), [&](std::size_t task, int /*worker*/) {
    estimates[task] =
        estimate_from(problem_, starts[task].labels, found.blocks, options_, executor_);
  });
  const auto rank = [](const Estimate& estimate) {
    const Sizes& blocks = estimate.entry.blocks;
    return std::pair(std::accumulate(blocks.begin(), blocks.end(), 0), estimate.entry.bound);
  };
  best_ =
      std::move(*std::max_element(estimates.begin(), estimates.end(),
                                  [&](const auto& a, const auto& b) { return rank(a) < rank(b); }));
  entries_[found.blocks] = best_.entry;
  has_best_ = true;
}

// Hard labels under the exact model.
struct Tangent {
  Solution at;
  std::unique_ptr<Em> exact;
  double icl = 0;
};

Tangent touch(const Problem& problem, const Solution& at, const std::vector<Parameters>& warm,
              Executor& executor) {
  Tangent tangent{at, std::make_unique<Em>(problem, at.labels, at.blocks, warm, executor)};
  tangent.icl = tangent.exact->bound() - problem.penalty(at.blocks, problem.criterion) -
                proportion_penalty(problem, at.labels, at.blocks);
  return tangent;
}

// Searches on the model as linearised at the best labels so far, until they stop improving. A hint
// has been through a thorough search, so with one the first round is rough.
void search_linearised(const Problem& problem, const SearchOptions& options, Solution start,
                       const Solution* hint, std::optional<Problem>& working,
                       std::optional<Search>& search, Executor& executor) {
  constexpr int kMostRounds = 5;
  SearchOptions rough = options;
  if (hint != nullptr) rough.exploration = 0;
  Tangent centre = touch(problem, start, first_parameters(problem), executor);
  for (int round = 0; round < kMostRounds; ++round) {
    const std::vector<Parameters> warm = centre.exact->parameters();
    const Problem& current = working.emplace(centre.exact->linearised());
    centre.exact.reset();
    start.nuisance = centre.at.nuisance = current.first_nuisance();
    Search& own = search.emplace(current, round == 0 ? rough : options, executor);
    own.run({start, centre.at});
    if ((round > 0 || hint == nullptr) && own.best().labels == centre.at.labels) return;
    const double reached = centre.icl;
    centre = touch(problem, own.best(), warm, executor);
    if (round > 0 && centre.icl < reached + 1) return;
    if (round == 0 && hint != nullptr) {
      Tangent hinted = touch(problem, *hint, warm, executor);
      if (hinted.icl > centre.icl) centre = std::move(hinted);
    }
  }
}

}  // namespace

Estimate estimate_from(const Problem& problem, const Labels& start, const Sizes& blocks,
                       const EmOptions& options, Executor& executor) {
  Estimate estimate;
  PathEntry& entry = estimate.entry;
  entry = {start, blocks, blocks};
  entry.tolerance = options.tolerance;
  estimate.parameters = first_parameters(problem);
  Labels& labels = estimate.labels = start;
  bool moved = false;
  for (bool shrunk = true; shrunk;) {
    Em em(problem, labels, entry.blocks, estimate.parameters, executor);
    estimate.trace.clear();
    entry.converged = em.converge(options, estimate.trace);
    record(problem, em, estimate);
    const Labels previous = std::exchange(labels, em.likeliest());
    moved = labels != previous;
    shrunk = has_lost_block(problem, previous, labels, entry.blocks);
    const Sizes kept = drop_empty_blocks(labels, entry.blocks);
    shrunk = std::exchange(entry.blocks, kept) != kept || shrunk;
  }
  entry.loglik = moved ? Em(problem, labels, entry.blocks, estimate.parameters, executor).bound()
                       : estimate.trace.front();
  const double gain = conclude_designs(problem, estimate, executor);
  entry.bound += gain;
  entry.loglik += gain;
  const double shares = proportion_penalty(problem, labels, entry.blocks);
  entry.icl = entry.loglik - shares - problem.penalty(entry.blocks, Criterion::icl);
  entry.evidence = entry.bound - shares - problem.penalty(entry.blocks, Criterion::evidence);
  entry.score = problem.criterion == Criterion::icl ? entry.icl : entry.evidence;
  return estimate;
}

Fit fit_path(const Problem& problem, const Solution* hint, const SearchOptions& search_options,
             const EmOptions& em, Executor& executor) {
  Solution start = first_solution(problem, em, executor);
  std::optional<Problem> working;
  std::optional<Search> search;
  if (problem.has_closed_form()) {
    search.emplace(problem, search_options, executor).run({start}, hint);
  } else {
    search_linearised(problem, search_options, std::move(start), hint, working, search, executor);
  }
  // The EM can move the best size, and the sizes around that one must be tried too.
  Path path(problem, em, executor);
  while (path.extend(*search)) search->surround(path.best().entry.tried);
  if (problem.criterion == Criterion::evidence && path.try_weak_blocks(*search)) {
    search->surround(path.best().entry.tried);
    path.extend(*search);
  }
  return path.finish();
}

}  // namespace exchnet::sbm
