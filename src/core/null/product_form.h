// The bootstrap test of means that are a row's weight times a column's.
#pragma once

#include <cstdint>
#include <vector>

#include "core/null/product_fit.h"

namespace exchnet::null {

struct ProductTest {
  Weights weights;
  double overdispersion = 0;
  std::vector<double> statistics;  // of the web, then of each draw from its fit, fitted anew
};

// The draws are counts with the web's overdispersion or, if `binary`, 0/1 webs of the same degrees.
ProductTest test_product_form(const Network& network, bool binary, int replicates,
                              std::uint64_t key, Executor& executor);

}  // namespace exchnet::null
