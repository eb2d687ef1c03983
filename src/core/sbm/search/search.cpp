#include "core/sbm/search/search.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <functional>
#include <iterator>
#include <numeric>

namespace exchnet::sbm {
namespace {

// The criterion can dip at one size and soar at the next, so the search looks this far.
constexpr int kLookAhead = 2;

// Candidates that are refined over all nodes, for each size that a step reaches.
constexpr std::size_t kSurvivors = 2;

int distance(const Sizes& a, const Sizes& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0, std::plus<>(),
                            [](int x, int y) { return std::abs(x - y); });
}

// Whether `a` is nowhere larger.
bool is_within(const Sizes& a, const Sizes& b) {
  return std::equal(a.begin(), a.end(), b.begin(), std::less_equal<>());
}

// Flags the sets in which `a` is smaller.
std::vector<bool> smaller_sets(const Sizes& a, const Sizes& b) {
  std::vector<bool> flags(a.size());
  std::transform(a.begin(), a.end(), b.begin(), flags.begin(), std::less<>());
  return flags;
}

Solution refined(const Problem& problem, const Solution& start, Executor& executor) {
  Partition partition(problem, start, 0, executor);
  partition.climb();
  return partition.solution();
}

}  // namespace

Search::Search(const Problem& problem, const SearchOptions& options, Executor& executor)
    : problem_(problem), options_(options), executor_(executor), copies_(executor.threads()) {
  for (int set = 0; set < problem.set_count(); ++set) {
    const NodeSet& nodes = problem.sets[set];
    const std::vector<int>& allowed = options.allowed[set];
    int movable = 0;
    for (Index node = 0; node < nodes.nodes; ++node) movable += nodes.is_free(node) ? 1 : 0;
    least_.push_back(std::max(nodes.anchored, 1));
    // One size past the largest allowed, since merging down is one way to improve it.
    const int wanted =
        allowed.empty() ? options.max_blocks : allowed.back() + (allowed.back() > 1 ? 1 : 0);
    most_.push_back(std::max(least_[set], std::min(wanted, nodes.anchored + movable)));
  }
}

// A large partition is copied often, and fresh memory costs more than the copy.
Partition& Search::copy_for(int worker, const Partition& partition) {
  return *(copies_[worker] = partition);
}

std::uint64_t Search::take_streams(std::size_t count) { return (streams_ += count) - count; }

int Search::distance_to_allowed(const Sizes& blocks) const {
  int total = 0;
  for (int set = 0; set < problem_.set_count(); ++set) {
    int nearest = options_.allowed[set].empty() ? 0 : INT32_MAX;
    for (const int size : options_.allowed[set])
      nearest = std::min(nearest, std::abs(size - blocks[set]));
    total += nearest;
  }
  return total;
}

bool Search::is_allowed(const Sizes& blocks) const { return distance_to_allowed(blocks) == 0; }

const Solution& Search::best() const {
  const auto rank = [&](const auto& item) {
    return std::pair(-distance_to_allowed(item.first), item.second.solution.score);
  };
  return std::max_element(archive_.begin(), archive_.end(),
                          [&](const auto& a, const auto& b) { return rank(a) < rank(b); })
      ->second.solution;
}

std::vector<const Solution*> Search::allowed_solutions() const {
  std::vector<const Solution*> solutions;
  for (const auto& [blocks, entry] : archive_) {
    if (is_allowed(blocks)) solutions.push_back(&entry.solution);
  }
  if (solutions.empty()) solutions.push_back(&best());
  return solutions;
}

bool Search::is_beaten_from_below(const Sizes& blocks) const {
  const double score = archive_.at(blocks).solution.score;
  return std::any_of(archive_.begin(), archive_.end(), [&](const auto& item) {
    return is_within(item.first, blocks) && item.second.solution.score > score;
  });
}

// Keeps the best solution of each size. True if this one is clearly better, and so worth expanding.
bool Search::offer(Solution solution) {
  if (!is_within(solution.blocks, most_)) return false;
  const auto [place, is_new] = archive_.try_emplace(solution.blocks);
  Entry& entry = place->second;
  const double gain = is_new ? HUGE_VAL : solution.score - entry.solution.score;
  if (gain > 0) entry.solution = std::move(solution);
  const bool clear = gain > 0.1 + 1e-3 * problem_.node_ends();
  if (clear) entry.expanded = false;
  return clear;
}

// The set, the rough size and the first two nodes. A small block has none, which is all zeros.
std::vector<Search::Fingerprint> Search::fingerprints(const Partition& partition, int set) {
  constexpr double kLarge = 500;
  std::vector<Fingerprint> prints(partition.blocks()[set], Fingerprint{});
  const std::vector<int>& labels = partition.labels()[set];
  for (auto node = static_cast<Index>(labels.size()) - 1; node >= 0; --node) {
    Fingerprint& print = prints[labels[node]];
    print = {set, 0, node, print[2]};
  }
  for (int block = 0; block < partition.blocks()[set]; ++block) {
    const double size = partition.size(set, block);
    prints[block][1] = static_cast<Index>(10 * std::log(size));
    if (size < kLarge) prints[block] = {};
  }
  return prints;
}

// Whether a set is the rows of a bipartite relation whose columns are among some sets.
bool Search::has_partner_among(int set, const std::vector<bool>& sets) const {
  return std::any_of(problem_.ties.begin(), problem_.ties.end(), [&](const Tie& tie) {
    return tie.set[0] == set && tie.set[1] != set && sets[tie.set[1]];
  });
}

// `prints` are those of the only set, or empty.
std::vector<Split> Search::list_splits(const Partition& from, const std::vector<bool>& grow,
                                       const std::vector<Fingerprint>& prints) const {
  std::vector<Split> splits;
  for (int set = 0; set < problem_.set_count(); ++set) {
    const bool joint = has_partner_among(set, grow);
    for (int block = 0; grow[set] && block < from.blocks()[set]; ++block) {
      if (joint) splits.push_back({set, block, Cut::joint});
      const Fingerprint print = prints.empty() ? Fingerprint{} : prints[block];
      if (unsplittable_.count(print) > 0) continue;
      if (splittable_.count(print) > 0) {
        splits.push_back({set, block, Cut::known, halves_.data()});
        continue;
      }
      splits.push_back({set, block, Cut::spectral});
      if (from.blocks()[set] == 1) splits.push_back({set, block, Cut::spectral});
      splits.push_back({set, block, Cut::totals});
    }
  }
  // The dearest first, so that the threads finish together.
  std::stable_sort(splits.begin(), splits.end(), [&](const Split& a, const Split& b) {
    return std::pair(a.cut != Cut::totals, from.size(a.set, a.block)) >
           std::pair(b.cut != Cut::totals, from.size(b.set, b.block));
  });
  return splits;
}

std::vector<Solution> Search::propose_splits(const Partition& from, const std::vector<bool>& grow) {
  const bool remembers = problem_.set_count() == 1 && problem_.relation_count() == 1;
  const std::vector<Fingerprint> prints =
      remembers ? fingerprints(from, 0) : std::vector<Fingerprint>();
  const std::vector<Split> splits = list_splits(from, grow, prints);
  std::vector<Solution> proposals(splits.size());
  const std::uint64_t first = take_streams(splits.size());
  executor_.for_each(splits.size(), [&](std::size_t task, int worker) {
    Stream stream(options_.key, first + task);
    Partition& partition = copy_for(worker, from);
    if (split_block(partition, splits[task], true, stream, executor_)) {
      proposals[task] = partition.solution();
    }
  });
  for (std::size_t task = 0; task < splits.size(); ++task) {
    const Split& split = splits[task];
    if (remembers && split.cut != Cut::totals) {
      remember(from, split, prints[split.block], proposals[task]);
    }
  }
  std::stable_sort(proposals.begin(), proposals.end(),
                   [](const Solution& a, const Solution& b) { return a.score > b.score; });
  std::vector<Solution> survivors;
  std::map<Sizes, std::vector<double>> kept;
  for (Solution& proposal : proposals) {
    if (proposal.blocks.empty()) continue;
    std::vector<double>& scores = kept[proposal.blocks];
    const bool repeated = !scores.empty() && scores.back() - proposal.score < 1e-6;
    if (repeated || scores.size() == kSurvivors) continue;
    scores.push_back(proposal.score);
    survivors.push_back(std::move(proposal));
  }
  return survivors;
}

// A large block has one leading vector. So the split along it is found once, and is not
// tried again if it failed.
void Search::remember(const Partition& from, const Split& split, const Fingerprint& print,
                      const Solution& proposal) {
  if (print == Fingerprint{} || proposal.blocks.empty()) return;
  if (proposal.score < from.score()) {
    // Known halves may have been overwritten, so their failure only calls for a new search.
    if (splittable_.erase(print) == 0) unsplittable_.insert(print);
    return;
  }
  splittable_.insert(print);
  const std::vector<int>& before = from.labels()[0];
  halves_.resize(before.size());
  for (std::size_t node = 0; node < before.size(); ++node) {
    if (before[node] == split.block)
      halves_[node] = proposal.labels[0][node] == split.block ? 1 : -1;
  }
}

void Search::expand(const Solution& from, const std::vector<bool>& grow,
                    const std::vector<bool>& shrink) {
  const Partition base(problem_, from, 1, executor_);
  std::vector<Solution> candidates = propose_splits(base, grow);
  const std::size_t splits = candidates.size();
  std::vector<Merge> merges;
  for (int set = 0; set < problem_.set_count(); ++set) {
    if (!shrink[set]) continue;
    const std::vector<Merge> ranked = rank_merges(base, set);
    std::copy_n(ranked.begin(), std::min(ranked.size(), kSurvivors), std::back_inserter(merges));
  }
  candidates.resize(splits + merges.size());
  executor_.for_each(candidates.size(), [&](std::size_t task, int worker) {
    Partition& partition = copy_for(worker, base);
    if (task < splits) {
      partition.adopt(candidates[task]);
    } else {
      const Merge& merge = merges[task - splits];
      partition.merge(merge.set, merge.first, merge.second);
    }
    partition.climb();
    candidates[task] = partition.solution();
  });
  for (Solution& candidate : candidates) offer(std::move(candidate));
  const double sizes = static_cast<double>(archive_.size());
  executor_.progress("Searching for blocks", sizes / (sizes + 10));
}

void Search::expand_near_best() {
  while (true) {
    const Sizes centre = best().blocks;
    Entry* next = nullptr;
    for (auto& [blocks, entry] : archive_) {
      const int steps = distance(blocks, centre);
      if (entry.expanded || steps >= kLookAhead) continue;
      if (next == nullptr || blocks == centre ||
          (next->solution.blocks != centre && entry.solution.score > next->solution.score)) {
        next = &entry;
      }
    }
    if (next == nullptr) return;
    next->expanded = true;
    expand(next->solution, smaller_sets(next->solution.blocks, most_),
           std::vector<bool>(most_.size(), true));
  }
}

// Steps from the nearest size that has been tried.
void Search::reach(const Sizes& target) {
  while (archive_.count(target) == 0) {
    const auto rank = [&](const auto& item) {
      return std::pair(distance(item.first, target), -item.second.solution.score);
    };
    const Solution& from =
        std::min_element(archive_.begin(), archive_.end(), [&](const auto& a, const auto& b) {
          return rank(a) < rank(b);
        })->second.solution;
    const std::size_t tried = archive_.size();
    expand(from, smaller_sets(from.blocks, target), smaller_sets(target, from.blocks));
    if (archive_.size() == tried) return;
  }
}

// Every allowed size of the sets that have a list. For the others, the axes and the diagonal beyond
// the centre are enough; a lone set is also tried at every smaller size.
std::set<Sizes> Search::sizes_around(const Sizes& centre) const {
  std::set<Sizes> sizes{centre};
  for (int size = least_[0]; centre.size() == 1 && size < centre[0]; ++size) sizes.insert({size});
  for (int step = 1; step <= kLookAhead; ++step) {
    Sizes diagonal = centre;
    for (int set = 0; set < problem_.set_count(); ++set) {
      Sizes axis = centre;
      diagonal[set] = axis[set] = std::min(centre[set] + step, most_[set]);
      sizes.insert(axis);
    }
    sizes.insert(diagonal);
  }
  for (int set = 0; set < problem_.set_count(); ++set) {
    if (options_.allowed[set].empty()) continue;
    std::set<Sizes> listed;
    for (Sizes blocks : sizes) {
      for (const int size : options_.allowed[set]) {
        blocks[set] = std::clamp(size, least_[set], most_[set]);
        listed.insert(blocks);
      }
    }
    sizes = std::move(listed);
  }
  return sizes;
}

void Search::surround(const Sizes& centre) {
  for (const Sizes& target : sizes_around(centre)) reach(target);
}

// A random walk among local optima. Each step splits and merges, or heats the labels.
std::vector<Solution> Search::wander(const Solution& start, int steps, Stream stream) const {
  std::map<Sizes, Solution> found;
  Partition current(problem_, start, 3, executor_);
  Partition partition = current;
  double reached = start.score;
  const auto settle = [&] {
    partition.climb();
    const double score = partition.score();
    const auto [place, is_new] = found.try_emplace(partition.blocks());
    if (is_new || score > place->second.score) place->second = partition.solution();
    // A slightly worse optimum is accepted, as a way to a better one.
    if (is_allowed(partition.blocks()) && score > reached + 2 * std::log(stream.uniform())) {
      current = partition;
      reached = score;
    }
  };
  const auto split = [&](int set) {
    if (partition.blocks()[set] >= most_[set]) return false;
    // Drawing a node picks a large block more often.
    const int block = stream.below(2) == 0
                          ? partition.labels()[set][stream.below(problem_.sets[set].nodes)]
                          : static_cast<int>(stream.below(partition.blocks()[set]));
    constexpr std::array kCuts{Cut::spectral, Cut::joint, Cut::totals, Cut::seed, Cut::seed};
    return split_block(partition, {set, block, kCuts[stream.below(kCuts.size())]}, true, stream,
                       executor_);
  };
  const auto merge = [&](int set, int keep_apart) {
    std::vector<Merge> merges = rank_merges(partition, set);
    const auto undoes = [&](const Merge& m) { return m.second == keep_apart; };
    merges.erase(std::remove_if(merges.begin(), merges.end(), undoes), merges.end());
    if (merges.empty()) return false;
    const auto rank = static_cast<std::size_t>(-2.5 * std::log(stream.uniform())) % merges.size();
    partition.merge(set, merges[rank].first, merges[rank].second);
    return true;
  };
  for (int step = 0; step < steps; ++step) {
    executor_.poll();
    if (!current.has_room(2)) current = Partition(problem_, current.solution(), 3, executor_);
    partition = current;
    const auto set = static_cast<int>(stream.below(problem_.set_count()));
    const Offset kind = stream.below(5);
    if (kind == 0) {
      const double temperature = 1 + 2 * stream.uniform();
      for (int sweep = 0; sweep < 2; ++sweep) partition.sample(stream, temperature, 1);
      settle();
    } else if (kind < 3) {
      if (!split(set)) continue;
      settle();
      if (merge(set, partition.blocks()[set] - 1)) settle();
    } else {
      if (merge(set, kUnknown)) settle();
      if (split(set)) settle();
    }
  }
  std::vector<Solution> solutions;
  solutions.reserve(found.size());
  for (auto& item : found) solutions.push_back(std::move(item.second));
  return solutions;
}

// True if the best solution clearly improved.
bool Search::shake() {
  constexpr std::size_t kWalks = 2;
  constexpr double kWork = 4e6;
  const Solution& start = best();
  // Many blocks mean many local optima; a large network has few, and each step costs more.
  const double cost = 100.0 * problem_.node_ends() + static_cast<double>(problem_.listed_entries());
  const double wanted = 4.0 + (start.blocks.size() == 1 ? 4 : 2) *
                                  std::accumulate(start.blocks.begin(), start.blocks.end(), 0.0);
  const auto steps = static_cast<int>(options_.exploration * std::min(wanted, kWork / cost));
  if (steps == 0) return false;
  std::array<std::vector<Solution>, kWalks> found;
  const std::uint64_t first = take_streams(kWalks);
  executor_.for_each(kWalks, [&](std::size_t walk, int /*worker*/) {
    found[walk] = wander(start, steps, Stream(options_.key, first + walk));
  });
  const double before = start.score;
  for (auto& solutions : found) {
    for (Solution& solution : solutions) offer(std::move(solution));
  }
  return best().score > before + 0.1;
}

void Search::run(const std::vector<Solution>& starts, const Solution* hint) {
  constexpr int kMostRounds = 20;
  for (const Solution& start : starts) offer(refined(problem_, start, executor_));
  expand_near_best();
  if (hint != nullptr && offer(refined(problem_, *hint, executor_))) expand_near_best();
  for (int round = 0; round < kMostRounds; ++round) {
    const bool shaken = shake();
    const double before = best().score;
    expand_near_best();
    surround(best().blocks);
    if (!shaken && best().score <= before + 0.1) break;
  }
  for (std::optional<Partition>& copy : copies_) copy.reset();
}

std::vector<Solution> Search::even_starts(const Sizes& blocks, int count, int patience) {
  std::vector<Solution> starts;
  Stream stream(options_.key, take_streams(1));
  for (int start = 0; start < count; ++start) {
    // From the best smaller size, halve blocks until there are enough.
    const Solution* from = nullptr;
    for (const auto& [size, entry] : archive_) {
      const bool smaller = size != blocks && is_within(size, blocks);
      if (smaller && (from == nullptr || entry.solution.score > from->score))
        from = &entry.solution;
    }
    if (from == nullptr) break;
    Partition partition(problem_, *from, distance(from->blocks, blocks), executor_);
    for (bool grown = true;
         grown && partition.blocks() != blocks && is_within(partition.blocks(), blocks);) {
      const std::vector<bool> grow = smaller_sets(partition.blocks(), blocks);
      const auto set = static_cast<int>(std::find(grow.begin(), grow.end(), true) - grow.begin());
      const int block = partition.labels()[set][stream.below(problem_.sets[set].nodes)];
      const bool both = has_partner_among(set, grow);
      const Cut cut = start % 4 == 3 ? Cut::totals : (both ? Cut::joint : Cut::spectral);
      grown =
          split_block(partition, {set, block, cut, nullptr, patience}, false, stream, executor_);
    }
    if (partition.blocks() == blocks) starts.push_back(partition.solution());
  }
  return starts;
}

}  // namespace exchnet::sbm
