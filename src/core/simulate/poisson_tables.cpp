#include "core/simulate/poisson_tables.h"

#include <cmath>

namespace exchnet::simulate {

const PoissonTables& PoissonTables::instance() {
  static const PoissonTables tables;
  return tables;
}

PoissonTables::PoissonTables() : entries_((kLastStep + 1) * kSlots) {
  std::vector<double> load(kSlots);
  std::vector<std::size_t> light;
  std::vector<std::size_t> heavy;
  for (std::size_t step = 0; step <= kLastStep; ++step) {
    const double mean = static_cast<double>(step) / kStepsPerUnit;
    std::uint64_t* table = &entries_[step * kSlots];
    light.clear();
    heavy.clear();
    double probability = std::exp(-mean);
    for (std::size_t count = 0; count < kSlots; ++count) {
      load[count] = probability * kSlots;
      (load[count] < 1.0 ? light : heavy).push_back(count);
      table[count] = count;  // Its own alias, unless it is topped up below.
      probability *= mean / static_cast<double>(count + 1);
    }
    while (!light.empty() && !heavy.empty()) {
      const std::size_t taker = light.back();
      const std::size_t giver = heavy.back();
      light.pop_back();
      table[taker] = (static_cast<std::uint64_t>(load[taker] * 0x1p64) & ~kSlotMask) | giver;
      load[giver] -= 1.0 - load[taker];
      if (load[giver] < 1.0) {
        heavy.pop_back();
        light.push_back(giver);
      }
    }
  }
}

}  // namespace exchnet::simulate
