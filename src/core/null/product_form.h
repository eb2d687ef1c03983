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

// The draws are 0/1 if `binary`, and otherwise counts with the web's overdispersion.
ProductTest test_product_form(const Network& network, bool binary, int replicates,
                              std::uint64_t key, Executor& executor);

}  // namespace exchnet::null
