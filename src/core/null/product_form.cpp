#include "core/null/product_form.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/base/replicates.h"
#include "core/base/stage.h"
#include "core/null/cycles.h"
#include "core/null/presence.h"
#include "core/null/rewire.h"
#include "core/simulate/draw.h"

namespace exchnet::null {
namespace {

// Draws webs that have the dyads and the exposure of one table.
class TableDrawer {
 public:
  // `missing` is needed only if the table leaves its zeros unlisted.
  TableDrawer(DyadTable table, const SparseMatrix& missing, const simulate::Distribution& law,
              Stream& stream, Executor& executor)
      : drawn_(std::move(table)),
        missing_(missing),
        law_(law),
        noise_(stream),
        executor_(executor) {}

  const DyadTable& operator()(const Weights& weights) {
    if (drawn_.unlisted == 0) {
      drawn_.for_each([&](Index k, Index row, Index column) {
        drawn_.values.value[k] =
            law_.draw(drawn_.exposure[k] * weights.rows[row] * weights.columns[column], noise_);
      });
    } else {
      const simulate::BlockModel model{side(weights.rows), side(weights.columns), {1}, law_};
      drawn_ = sparse_table(simulate::draw_sparse(model, noise_.stream(), executor_), missing_);
    }
    return drawn_;
  }

 private:
  static simulate::NodeBlocks side(const std::vector<double>& weights) {
    return {std::vector<Index>(weights.size(), 0), weights, 1};
  }

  DyadTable drawn_;
  const SparseMatrix& missing_;
  simulate::Distribution law_;
  family::Noise noise_;
  Executor& executor_;
};

double mean_of_draws(const std::vector<double>& statistics) {
  const auto draws = static_cast<double>(statistics.size() - 1);
  return std::accumulate(statistics.begin() + 1, statistics.end(), 0.0) / draws;
}

// A task copies the table, so it makes a few draws at least.
Offset draws_per_task(const DyadTable& table) {
  return 4 + kTaskCost / static_cast<Offset>(cycle_work(table));
}

// A parametric bootstrap.
ProductTest test_counts(const DyadTable& table, const SparseMatrix& missing, int replicates,
                        std::uint64_t key, Executor& executor) {
  ProductTest test{fit_weights(table), 0, {}};
  test.overdispersion = fit_overdispersion(table, test.weights, true, executor);
  const bool overdispersed = test.overdispersion > 0;
  const simulate::Distribution law{family::count_family(overdispersed),
                                   {overdispersed ? 1 / test.overdispersion : 1}};
  const double observed = cycle_statistic(table, test.weights, executor);
  // Each generation of webs is drawn from the fit to the one before.
  const auto bootstrap = [&](int generations, int draws) {
    const auto start = [&](Stream& stream) {
      return [&, draw = TableDrawer(table, missing, law, stream, executor)]() mutable {
        Weights weights = test.weights;
        for (int passed = 1; passed < generations; ++passed) weights = fit_weights(draw(weights));
        const DyadTable& drawn = draw(weights);
        return cycle_statistic(drawn, fit_weights(drawn), executor);
      };
    };
    Stage half(executor, (generations - 1) / 2.0, generations / 2.0);
    return replicate(observed, draws, draws_per_task(table), key + generations, half, start);
  };
  test.statistics = bootstrap(1, replicates);
  // In a sparse web the statistic sinks from one generation to the next. Its fall to the second
  // shows how far the first lies below webs like the data. Lowering the draws instead would break
  // their ties with the data.
  const double fall = mean_of_draws(test.statistics) - mean_of_draws(bootstrap(2, replicates / 2));
  for (int draw = 1; draw <= replicates; ++draw) test.statistics[draw] += std::max(fall, 0.0);
  return test;
}

// Draws given the degrees, which leaves little to the errors of the fitted weights.
ProductTest test_presence(const Network& network, const DyadTable& table,
                          const SparseMatrix& missing, int replicates, std::uint64_t key,
                          Executor& executor) {
  ProductTest test{fit_presence(table), 0, {}};
  const EventModel model{network, test.weights};
  const auto statistic = [&](DyadTable& own, const SparseMatrix& web) {
    set_links(own, web, missing);
    const Weights weights = fit_presence(own);
    impute_events(own, weights);
    return cycle_statistic(own, weights, executor);
  };
  // Chains from one web that is a chain's length from the data are exchangeable with the data,
  // however slowly they mix (Besag and Clifford, 1989).
  const SparseMatrix origin = rewire(model, 1, key, executor).front();
  const auto start = [&](Stream& stream) {
    return [&, own = table]() mutable {
      return statistic(own, rewire(model, origin, stream, executor));
    };
  };
  DyadTable seen = table;
  test.statistics = replicate(statistic(seen, links(network)), replicates, draws_per_task(table),
                              key + 1, executor, start);
  return test;
}

}  // namespace

ProductTest test_product_form(const Network& network, bool binary, int replicates,
                              std::uint64_t key, Executor& executor) {
  constexpr double kMostWork = 1e9;
  const DyadTable table = tabulate_dyads(network);
  if (cycle_work(table) > kMostWork) {
    throw LimitError(
        "One bootstrap web would take more than a billion steps, which is the limit. Test a random "
        "subset of the nodes, or look for groups with fit_sbm().");
  }
  const SparseMatrix missing = table.unlisted == 0 ? SparseMatrix() : missing_dyads(network);
  return binary ? test_presence(network, table, missing, replicates, key, executor)
                : test_counts(table, missing, replicates, key, executor);
}

}  // namespace exchnet::null
