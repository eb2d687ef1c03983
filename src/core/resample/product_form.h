// The fit and the bootstrap test of means that are a row's weight times a column's.
#pragma once

#include <cstdint>
#include <vector>

#include "core/base/executor.h"
#include "core/simulate/values.h"

namespace exchnet::resample {

// Dense and column-major. An unobserved dyad has exposure 0 and value 0.
struct Table {
  Index rows = 0;
  Index columns = 0;
  const double* values = nullptr;
  const double* exposure = nullptr;
};

// The means exposure x row weight x column weight that match both margins.
std::vector<double> product_means(const Table& table);

// The sum of the Pearson residuals' products round all four-cycles, over the root of the sum of
// those products' squares: first for the table, then for `replicates` draws from its fitted means,
// each fitted anew. Each costs O(rows^2 columns), so the shorter side should be the rows.
std::vector<double> cycle_statistics(const Table& table, const simulate::Distribution& distribution,
                                     int replicates, std::uint64_t key, Executor& executor);

}  // namespace exchnet::resample
