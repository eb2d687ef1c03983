// A whole fit: the search over sizes, then the EM at each.
#pragma once

#include "core/sbm/em/em.h"
#include "core/sbm/search/search.h"

namespace exchnet::sbm {

// A converged fit at one size, in brief. The EM from `start` gives it again.
struct PathEntry {
  Labels start;
  Sizes tried;
  Sizes blocks;  // fewer than those tried if some emptied
  double bound = 0;
  double loglik = 0;  // complete, at the likeliest labels
  double icl = 0;
  double evidence = 0;
  double score = 0;  // whichever of those two chooses
  double tolerance = 0;
  bool converged = true;
};

// What a fit says of one relation. Pairs are by columns.
struct RelationEstimate {
  Memberships memberships;
  std::vector<PairStatistics> pairs;
  design::Findings design;
  double bound = 0;  // its share, if there are several
};

struct Estimate {
  PathEntry entry;
  Labels labels;  // the likeliest
  std::vector<RelationEstimate> relations;
  std::vector<Parameters> parameters;              // of each tie
  std::vector<std::vector<PairStatistics>> pairs;  // of each tie
  std::vector<double> trace;
};

Estimate estimate_from(const Problem& problem, const Labels& start, const Sizes& blocks,
                       const EmOptions& options, Executor& executor);

struct Fit {
  std::vector<PathEntry> path;
  Estimate best;
};

// `hint`, unless it is null, is one more place for the search to start.
Fit fit_path(const Problem& problem, const Solution* hint, const SearchOptions& search,
             const EmOptions& em, Executor& executor);

}  // namespace exchnet::sbm
