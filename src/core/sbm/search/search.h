// The search for the best hard labels at each number of blocks.
#pragma once

#include <map>
#include <optional>
#include <set>

#include "core/sbm/search/moves.h"

namespace exchnet::sbm {

struct SearchOptions {
  std::vector<std::vector<int>> allowed;  // the sizes that each set may take, rising; empty: any
  int max_blocks = 100;                   // for a set that may take any
  double exploration = 1;                 // multiplies the number of random restarts
  std::uint64_t key = 0;
};

class Search {
 public:
  Search(const Problem& problem, const SearchOptions& options, Executor& executor);

  // Explores from some labels, until the sizes around the best stop improving. A `hint` joins
  // in late, so that a poor one cannot keep the search from its own way up.
  void run(const std::vector<Solution>& starts, const Solution* hint = nullptr);

  // Makes sure that the sizes to be reported, if `centre` is the best, have all been tried.
  void surround(const Sizes& centre);

  // The best of the allowed sizes, and all of them.
  const Solution& best() const;
  std::vector<const Solution*> allowed_solutions() const;

  // Whether some size that is nowhere larger has a higher score.
  bool is_beaten_from_below(const Sizes& blocks) const;

  // Unrefined splits that reach a size. The ICL drains a block that the data barely support, but
  // the EM can still find it from these.
  std::vector<Solution> even_starts(const Sizes& blocks, int count, int patience = 1);

 private:
  struct Entry {
    Solution solution;
    bool expanded = false;
  };

  // Of a large block: it stays the same when a few nodes come or go.
  using Fingerprint = std::array<Index, 4>;
  static std::vector<Fingerprint> fingerprints(const Partition& partition, int set);

  bool is_allowed(const Sizes& blocks) const;
  int distance_to_allowed(const Sizes& blocks) const;
  bool offer(Solution solution);
  void expand_near_best();
  void expand(const Solution& from, const std::vector<bool>& grow, const std::vector<bool>& shrink);
  std::vector<Split> list_splits(const Partition& from, const std::vector<bool>& grow,
                                 const std::vector<Fingerprint>& prints) const;
  std::vector<Solution> propose_splits(const Partition& from, const std::vector<bool>& grow);
  bool has_partner_among(int set, const std::vector<bool>& sets) const;
  void remember(const Partition& from, const Split& split, const Fingerprint& print,
                const Solution& proposal);
  std::set<Sizes> sizes_around(const Sizes& centre) const;
  void reach(const Sizes& target);
  bool shake();
  std::vector<Solution> wander(const Solution& start, int steps, Stream stream) const;
  Partition& copy_for(int worker, const Partition& partition);
  std::uint64_t take_streams(std::size_t count);

  const Problem& problem_;
  SearchOptions options_;
  Executor& executor_;
  std::vector<std::optional<Partition>> copies_;  // one for each worker
  Sizes least_;
  Sizes most_;
  std::map<Sizes, Entry> archive_;
  std::set<Fingerprint> unsplittable_;
  std::set<Fingerprint> splittable_;
  std::vector<signed char> halves_;  // of each node, when its block was last split well
  std::uint64_t streams_ = 0;
};

}  // namespace exchnet::sbm
