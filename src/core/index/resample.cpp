#include "core/index/resample.h"

#include <algorithm>
#include <atomic>

#include "core/base/orders.h"

namespace exchnet::index {
namespace {

Index item_count(const Survey& survey, Deleted deleted) {
  return deleted == Deleted::units ? survey.units() : survey.links.size();
}

// The survey without the units or links whose `place` is `group`, modulo `groups`.
Subsample without_group(const Survey& survey, Deleted deleted, const std::vector<Index>& place,
                        Index group, Index groups) {
  const auto is_kept = [&](Index item) { return place[item] % groups != group; };
  Subsample kept(survey);
  kept.units.clear();
  for (Index unit = 0; unit < survey.units(); ++unit) {
    if (deleted == Deleted::links || is_kept(unit)) kept.units.push_back(unit);
    for (Index entry = survey.first[unit]; entry < survey.first[unit + 1]; ++entry) {
      if (!is_kept(deleted == Deleted::units ? unit : survey.link[entry])) kept.value[entry] = 0;
    }
  }
  kept.share = 1 - 1.0 / groups;
  return kept;
}

}  // namespace

Replicates run_replicates(Index count, std::uint64_t key, Executor& executor,
                          const std::function<std::vector<double>(Index, Stream&)>& make) {
  Replicates values(count);
  std::atomic<Index> done{0};
  executor.for_each(count, [&](std::size_t task, int /*worker*/) {
    Stream stream(key, task);
    values[task] = make(static_cast<Index>(task), stream);
    executor.progress("Resampling", static_cast<double>(++done) / count);
  });
  return values;
}

Replicates leave_out(const Survey& survey, Deleted deleted, Index most_groups,
                     const Statistic& statistic, std::uint64_t key, Executor& executor) {
  const Index items = item_count(survey, deleted);
  const Index groups = std::min(items, most_groups);
  Stream dealer(key, groups);
  const std::vector<Index> place = items > groups ? random_order(items, dealer) : in_order(items);
  return run_replicates(groups, key, executor, [&](Index group, Stream& stream) {
    return statistic(without_group(survey, deleted, place, group, groups), stream);
  });
}

Replicates random_parts(const Survey& survey, Deleted deleted, Index count,
                        const Statistic& statistic, std::uint64_t key, Executor& executor) {
  const Index parts = deleted == Deleted::units ? 2 : 4;
  return run_replicates(count, key, executor, [&](Index replicate, Stream& stream) {
    const std::vector<Index> place = random_order(item_count(survey, deleted), stream);
    return statistic(without_group(survey, deleted, place, replicate % parts, parts), stream);
  });
}

}  // namespace exchnet::index
