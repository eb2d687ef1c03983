// The statistic of the test of product form.
#pragma once

#include "core/null/product_fit.h"

namespace exchnet::null {

// The sum of the Pearson residuals' products round all four-cycles, over the root of the sum of
// those products' squares.
double cycle_statistic(const DyadTable& table, const Weights& weights, Executor& executor);

// The steps that it takes: at most one for each two entries of a column, and fewer in a dense web
// or one with hubs. So the shorter side should be the rows.
double cycle_work(const DyadTable& table);

}  // namespace exchnet::null
