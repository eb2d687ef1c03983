// Means that are a row's weight times a column's, fitted in time proportional to the links.
#pragma once

#include <vector>

#include "core/base/executor.h"
#include "core/network/network.h"

namespace exchnet::null {

// A web as a list of dyads. The effort of nodes is left to their weights.
struct DyadTable {
  SparseMatrix values;           // with any zeros that are listed
  std::vector<double> exposure;  // of each entry; 0 for a dyad that was not observed
  double unlisted = 0;           // the exposure of the other dyads, 0 or 1; their values are 0

  // Calls visit(entry, row, column) for each entry.
  template <typename Visit>
  void for_each(const Visit& visit) const {
    for (Index column = 0; column < values.columns; ++column) {
      for (Index k = values.start[column]; k < values.start[column + 1]; ++k) {
        visit(k, values.index[k], column);
      }
    }
  }
};

// The links and the missing dyads if they are few, and otherwise the observed dyads.
DyadTable tabulate_dyads(const Network& network);

DyadTable tabulate_observed(const Network& network);

// The table of some links, none of which counts if `missing` lists its dyad.
DyadTable sparse_table(const SparseMatrix& links, const SparseMatrix& missing);

// Replaces a table's values. `missing` is needed only if it leaves its zeros unlisted.
void set_links(DyadTable& table, const SparseMatrix& links, const SparseMatrix& missing);

// A dyad's mean is its exposure times the weights of its two nodes.
struct Weights {
  std::vector<double> rows;
  std::vector<double> columns;
};

// Weights that match the totals of the columns, and those of the rows unless their weights are
// given.
Weights fit_weights(const DyadTable& table, const std::vector<double>& given_rows = {});

// How far counts vary beyond Poisson: the variance is mean + result x mean^2. It maximises the
// negative binomial likelihood with Cox and Reid's adjustment for the fitted weights, which
// otherwise absorb much of the variance of a small web.
double fit_overdispersion(const DyadTable& table, const Weights& weights, bool rows_fitted,
                          Executor& executor);

}  // namespace exchnet::null
