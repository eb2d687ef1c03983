// A whole fit: the search over sizes, then the EM at each.
#pragma once

#include "core/sbm/em/em.h"
#include "core/sbm/search/search.h"

namespace exchnet::sbm {

// A converged fit at one size, in brief. The EM from `start` gives it again.
struct PathEntry {
  Labels start;
  Blocks tried{};
  Blocks blocks{};  // fewer than those tried if some emptied
  double bound = 0;
  double loglik = 0;  // complete, at the likeliest labels
  double icl = 0;
  double evidence = 0;
  double score = 0;  // whichever of those two chooses
  double tolerance = 0;
  bool converged = true;
};

struct Estimate {
  PathEntry entry;
  Memberships memberships;
  Parameters parameters;
  std::vector<PairStatistics> pairs;  // by columns
  std::vector<double> trace;
  design::Findings design;
};

Estimate estimate_from(const Model& model, const Labels& start, const Blocks& blocks,
                       const EmOptions& options, Executor& executor);

struct Fit {
  std::vector<PathEntry> path;
  Estimate best;
};

Fit fit_path(const Model& model, const SearchOptions& search, const EmOptions& em,
             Executor& executor);

}  // namespace exchnet::sbm
