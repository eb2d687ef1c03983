// The resampler: a statistic without some of a survey's sampling units, or without some links.
#pragma once

#include <cstdint>
#include <vector>

#include "core/base/executor.h"
#include "core/index/survey.h"

namespace exchnet::index {

enum class Deleted : std::uint8_t { units, links };

// A statistic's values, for each replicate.
using Replicates = std::vector<std::vector<double>>;

// Replicate k is make(k, its stream). They run in parallel, under a progress bar.
Replicates run_replicates(Index count, std::uint64_t key, Executor& executor,
                          const std::function<std::vector<double>(Index, Stream&)>& make);

// Each unit or link is left out in turn; if there are over `most_groups`, each random group of
// them.
Replicates leave_out(const Survey& survey, Deleted deleted, Index most_groups,
                     const Statistic& statistic, std::uint64_t key, Executor& executor);

// Random halves of the units, which differ from the whole about as much as it does from the site.
// Of the links only a quarter goes, since a new survey would find the heavy ones again.
Replicates random_parts(const Survey& survey, Deleted deleted, Index count,
                        const Statistic& statistic, std::uint64_t key, Executor& executor);

}  // namespace exchnet::index
