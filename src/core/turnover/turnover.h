// How far the species and the links of two webs differ, and how far chance would make them.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/base/executor.h"
#include "core/network/mask.h"

namespace exchnet::turnover {

// What one sampling unit saw of one pair of species. All webs number their species alike.
struct Record {
  Index row_species = 0;
  Index column_species = 0;
  Index unit = 0;
  double value = 0;  // positive
};

struct Web {
  std::vector<Record> records;
  std::vector<int> strata;  // of each unit, from 1; only units of one stratum may change places
  bool has_units = false;   // if not, all its records are in one unit that stays in place
  Mask mask;
  std::vector<Index> row_species;  // of the mask's rows
  std::vector<Index> column_species;
};

// Dissimilarities of the species (S) and the links (WN), and WN's parts: rewiring among the species
// of both webs (OS), and the links of the other species (ST).
enum Term : std::uint8_t { kSpecies, kLinks, kRewiring, kSpeciesLinks, kTermCount };
using Terms = std::array<double, kTermCount>;

struct Comparison {
  Terms estimate{};
  Terms expected{};  // the mean over the deals
  Terms p_value{};   // the share of the deals that reach the estimate
  int deals = 0;     // of the units into two webs with links, the real one included; 0 if it is not
};

struct Options {
  bool binary = true;  // or each web's shares of its total
  int replicates = 0;  // the most deals beside the real one
  std::uint64_t key = 0;
};

// Webs (0, 1), (0, 2), ..., (1, 2), ... A pair that either web did not observe is left out of both.
std::vector<Comparison> compare_all(std::vector<Web> webs, const Options& options,
                                    Executor& executor);

}  // namespace exchnet::turnover
