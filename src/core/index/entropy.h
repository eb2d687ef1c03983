// Indices made from the entropy of the visits: diversity, and specialisation.
#pragma once

#include <vector>

#include "core/index/survey.h"

namespace exchnet::index {

// Shannon's entropy of the links' shares of the total.
double link_entropy(const Web& web);

// What a visit's row says about its column.
double mutual_information(const Web& web);

// The entropy of each node's partners.
std::vector<double> partner_entropies(const Guild& guild);

// Bluethgen's H2': 0 for the most even table with the web's margins, 1 for the least.
double specialisation(const Web& web);

// Bluethgen's d' of each node of a side.
std::vector<double> node_specialisations(const Web& web, int side);

}  // namespace exchnet::index
