#include "core/sbm/search/search.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <iterator>

namespace exchnet::sbm {
namespace {

// The criterion can dip at one size and soar at the next, so the search looks this far.
constexpr int kLookAhead = 2;

// Candidates that are refined over all nodes, for each size that a step reaches.
constexpr std::size_t kSurvivors = 2;

int distance(const Blocks& a, const Blocks& b) {
  return std::abs(a[0] - b[0]) + std::abs(a[1] - b[1]);
}

Solution refined(const Problem& problem, const Solution& start, Executor& executor) {
  Partition partition(problem, start, 0, executor);
  partition.climb();
  return partition.solution();
}

}  // namespace

Search::Search(const Problem& problem, const SearchOptions& options, Executor& executor)
    : problem_(problem), options_(options), executor_(executor), copies_(executor.threads()) {
  const Shape& shape = problem.shape;
  for (int end = 0; end < 2; ++end) {
    const int side = shape.side_of(end);
    const std::vector<int>& allowed = options_.allowed[end] = options.allowed[side];
    int movable = 0;
    for (Index node = 0; node < shape.nodes[side]; ++node)
      movable += problem.is_free(side, node) ? 1 : 0;
    least_[end] = std::max(problem.anchored[end], 1);
    // One size past the largest allowed, since merging down is one way to improve it.
    const int wanted =
        allowed.empty() ? options.max_blocks : allowed.back() + (allowed.back() > 1 ? 1 : 0);
    most_[end] = std::max(least_[end], std::min(wanted, problem.anchored[end] + movable));
  }
}

// A large partition is copied often, and fresh memory costs more than the copy.
Partition& Search::copy_for(int worker, const Partition& partition) {
  return *(copies_[worker] = partition);
}

std::uint64_t Search::take_streams(std::size_t count) { return (streams_ += count) - count; }

int Search::distance_to_allowed(const Blocks& blocks) const {
  int total = 0;
  for (int end = 0; end < 2; ++end) {
    int nearest = options_.allowed[end].empty() ? 0 : INT32_MAX;
    for (const int size : options_.allowed[end])
      nearest = std::min(nearest, std::abs(size - blocks[end]));
    total += nearest;
  }
  return total;
}

bool Search::is_allowed(const Blocks& blocks) const { return distance_to_allowed(blocks) == 0; }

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

bool Search::is_beaten_from_below(const Blocks& blocks) const {
  const double score = archive_.at(blocks).solution.score;
  return std::any_of(archive_.begin(), archive_.end(), [&](const auto& item) {
    return item.first[0] <= blocks[0] && item.first[1] <= blocks[1] &&
           item.second.solution.score > score;
  });
}

// Keeps the best solution of each size. True if this one is clearly better, and so worth expanding.
bool Search::offer(Solution solution) {
  if (solution.blocks[0] > most_[0] || solution.blocks[1] > most_[1]) return false;
  const auto [place, is_new] = archive_.try_emplace(solution.blocks);
  Entry& entry = place->second;
  const double gain = is_new ? HUGE_VAL : solution.score - entry.solution.score;
  if (gain > 0) entry.solution = std::move(solution);
  const bool clear = gain > 0.1 + 1e-3 * (problem_.shape.nodes[0] + problem_.shape.nodes[1]);
  if (clear) entry.expanded = false;
  return clear;
}

// The side, the rough size and the first two nodes. A small block has none, which is all zeros.
std::vector<Search::Fingerprint> Search::fingerprints(const Partition& partition, int side) {
  constexpr double kLarge = 500;
  std::vector<Fingerprint> prints(partition.blocks()[side], Fingerprint{});
  const std::vector<int>& labels = partition.labels()[side];
  for (auto node = static_cast<Index>(labels.size()) - 1; node >= 0; --node) {
    Fingerprint& print = prints[labels[node]];
    print = {side, 0, node, print[2]};
  }
  for (int block = 0; block < partition.blocks()[side]; ++block) {
    const double size = partition.size(side, block);
    prints[block][1] = static_cast<Index>(10 * std::log(size));
    if (size < kLarge) prints[block] = {};
  }
  return prints;
}

std::vector<Solution> Search::propose_splits(const Partition& from,
                                             const std::array<bool, 2>& grow) {
  const Shape& shape = problem_.shape;
  std::vector<Split> splits;
  std::array<std::vector<Fingerprint>, 2> prints;
  for (int side = 0; side < shape.sides(); ++side) {
    prints[side] = fingerprints(from, side);
    for (int block = 0; grow[side] && block < from.blocks()[side]; ++block) {
      const bool joint = !shape.one_mode() && side == 0 && grow[1];
      if (joint) splits.push_back({side, block, Cut::joint});
      const Fingerprint& print = prints[side][block];
      if (unsplittable_.count(print) > 0) continue;
      if (splittable_.count(print) > 0) {
        splits.push_back({side, block, Cut::known, halves_.data()});
        continue;
      }
      splits.push_back({side, block, Cut::spectral});
      if (from.blocks()[side] == 1) splits.push_back({side, block, Cut::spectral});
      splits.push_back({side, block, Cut::totals});
    }
  }
  // The dearest first, so that the threads finish together.
  std::stable_sort(splits.begin(), splits.end(), [&](const Split& a, const Split& b) {
    return std::pair(a.cut != Cut::totals, from.size(a.side, a.block)) >
           std::pair(b.cut != Cut::totals, from.size(b.side, b.block));
  });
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
    if (split.cut != Cut::totals && shape.one_mode()) {
      remember(from, split, prints[split.side][split.block], proposals[task]);
    }
  }
  std::stable_sort(proposals.begin(), proposals.end(),
                   [](const Solution& a, const Solution& b) { return a.score > b.score; });
  std::vector<Solution> survivors;
  std::map<Blocks, std::vector<double>> kept;
  for (Solution& proposal : proposals) {
    if (proposal.blocks[0] == 0) continue;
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
  if (print == Fingerprint{} || proposal.blocks[0] == 0) return;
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

void Search::expand(const Solution& from, const std::array<bool, 2>& grow,
                    const std::array<bool, 2>& shrink) {
  const Partition base(problem_, from, 1, executor_);
  std::vector<Solution> candidates = propose_splits(base, grow);
  const std::size_t splits = candidates.size();
  std::vector<Merge> merges;
  for (int side = 0; side < problem_.shape.sides(); ++side) {
    if (!shrink[side]) continue;
    const std::vector<Merge> ranked = rank_merges(base, side);
    std::copy_n(ranked.begin(), std::min(ranked.size(), kSurvivors), std::back_inserter(merges));
  }
  candidates.resize(splits + merges.size());
  executor_.for_each(candidates.size(), [&](std::size_t task, int worker) {
    Partition& partition = copy_for(worker, base);
    if (task < splits) {
      partition.adopt(candidates[task]);
    } else {
      const Merge& merge = merges[task - splits];
      partition.merge(merge.side, merge.first, merge.second);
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
    const Blocks centre = best().blocks;
    Entry* next = nullptr;
    for (auto& [blocks, entry] : archive_) {
      const int steps = distance(blocks, centre) / (problem_.shape.one_mode() ? 2 : 1);
      if (entry.expanded || steps >= kLookAhead) continue;
      if (next == nullptr || blocks == centre ||
          (next->solution.blocks != centre && entry.solution.score > next->solution.score)) {
        next = &entry;
      }
    }
    if (next == nullptr) return;
    next->expanded = true;
    const Blocks blocks = next->solution.blocks;
    expand(next->solution, {blocks[0] < most_[0], blocks[1] < most_[1]}, {true, true});
  }
}

// Steps from the nearest size that has been tried.
void Search::reach(const Blocks& target) {
  while (archive_.count(target) == 0) {
    const auto rank = [&](const auto& item) {
      return std::pair(distance(item.first, target), -item.second.solution.score);
    };
    const Solution& from =
        std::min_element(archive_.begin(), archive_.end(), [&](const auto& a, const auto& b) {
          return rank(a) < rank(b);
        })->second.solution;
    const std::size_t tried = archive_.size();
    expand(from, {from.blocks[0] < target[0], from.blocks[1] < target[1]},
           {from.blocks[0] > target[0], from.blocks[1] > target[1]});
    if (archive_.size() == tried) return;
  }
}

void Search::surround(const Blocks& centre) {
  std::array<std::vector<int>, 2> sizes = options_.allowed;
  for (int end = 0; end < 2; ++end) {
    if (!sizes[end].empty()) continue;
    const int from = problem_.shape.one_mode() ? least_[end] : centre[end];
    for (int size = from; size <= centre[end] + kLookAhead; ++size) sizes[end].push_back(size);
  }
  const bool open = options_.allowed[0].empty() && options_.allowed[1].empty();
  for (const int rows : sizes[0]) {
    for (const int columns : sizes[1]) {
      // In an open grid, the two axes and the diagonal are enough.
      const bool diagonal = rows - centre[0] == columns - centre[1];
      const bool wanted = problem_.shape.one_mode()
                              ? diagonal
                              : !open || diagonal || rows == centre[0] || columns == centre[1];
      if (wanted) {
        reach({std::clamp(rows, least_[0], most_[0]), std::clamp(columns, least_[1], most_[1])});
      }
    }
  }
}

// A random walk among local optima. Each step splits and merges, or heats the labels.
std::vector<Solution> Search::wander(const Solution& start, int steps, Stream stream) const {
  const Shape& shape = problem_.shape;
  std::map<Blocks, Solution> found;
  Partition current(problem_, start, 3, executor_);
  double reached = start.score;
  const auto settle = [&](Partition& partition) {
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
  const auto split = [&](Partition& partition, int side) {
    if (partition.blocks()[side] >= most_[side]) return false;
    // Drawing a node picks a large block more often.
    const int block = stream.below(2) == 0
                          ? partition.labels()[side][stream.below(shape.nodes[side])]
                          : static_cast<int>(stream.below(partition.blocks()[side]));
    constexpr std::array kCuts{Cut::spectral, Cut::joint, Cut::totals, Cut::seed, Cut::seed};
    return split_block(partition, {side, block, kCuts[stream.below(kCuts.size())]}, true, stream,
                       executor_);
  };
  const auto merge = [&](Partition& partition, int side, int keep_apart) {
    std::vector<Merge> merges = rank_merges(partition, side);
    const auto undoes = [&](const Merge& m) { return m.second == keep_apart; };
    merges.erase(std::remove_if(merges.begin(), merges.end(), undoes), merges.end());
    if (merges.empty()) return false;
    const auto rank = static_cast<std::size_t>(-2.5 * std::log(stream.uniform())) % merges.size();
    partition.merge(side, merges[rank].first, merges[rank].second);
    return true;
  };
  for (int step = 0; step < steps; ++step) {
    executor_.poll();
    if (!current.has_room(2)) current = Partition(problem_, current.solution(), 3, executor_);
    Partition partition = current;
    const auto side = static_cast<int>(stream.below(shape.sides()));
    const Offset kind = stream.below(5);
    if (kind == 0) {
      const double temperature = 1 + 2 * stream.uniform();
      for (int sweep = 0; sweep < 2; ++sweep) partition.sample(stream, temperature, 1);
      settle(partition);
    } else if (kind < 3) {
      if (!split(partition, side)) continue;
      settle(partition);
      if (merge(partition, side, partition.blocks()[side] - 1)) settle(partition);
    } else {
      if (merge(partition, side, kUnknown)) settle(partition);
      if (split(partition, side)) settle(partition);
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
  const Shape& shape = problem_.shape;
  // Many blocks mean many local optima; a large network has few, and each step costs more.
  const double cost = 100.0 * (shape.nodes[0] + shape.nodes[1]) + problem_.listed_entries();
  const double wanted = 4.0 + 2.0 * (start.blocks[0] + start.blocks[1]);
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

void Search::run(const std::vector<Solution>& starts) {
  constexpr int kMostRounds = 20;
  for (const Solution& start : starts) offer(refined(problem_, start, executor_));
  expand_near_best();
  for (int round = 0; round < kMostRounds; ++round) {
    const bool shaken = shake();
    const double before = best().score;
    expand_near_best();
    surround(best().blocks);
    if (!shaken && best().score <= before + 0.1) break;
  }
  for (std::optional<Partition>& copy : copies_) copy.reset();
}

std::vector<Solution> Search::even_starts(const Blocks& blocks, int count, int patience) {
  const Shape& shape = problem_.shape;
  std::vector<Solution> starts;
  Stream stream(options_.key, take_streams(1));
  for (int start = 0; start < count; ++start) {
    // From the best smaller size, halve blocks until there are enough.
    const Solution* from = nullptr;
    for (const auto& [size, entry] : archive_) {
      const bool smaller = size != blocks && size[0] <= blocks[0] && size[1] <= blocks[1];
      if (smaller && (from == nullptr || entry.solution.score > from->score))
        from = &entry.solution;
    }
    if (from == nullptr) break;
    Partition partition(problem_, *from, distance(from->blocks, blocks), executor_);
    for (bool grown = true; grown && partition.blocks() != blocks;) {
      const int side = partition.blocks()[0] < blocks[0] ? 0 : 1;
      const int block = partition.labels()[side][stream.below(shape.nodes[side])];
      const bool both = !shape.one_mode() && side == 0 && partition.blocks()[1] < blocks[1];
      const Cut cut = start % 4 == 3 ? Cut::totals : (both ? Cut::joint : Cut::spectral);
      grown =
          split_block(partition, {side, block, cut, nullptr, patience}, false, stream, executor_);
    }
    if (partition.blocks() == blocks) starts.push_back(partition.solution());
  }
  return starts;
}

}  // namespace exchnet::sbm
