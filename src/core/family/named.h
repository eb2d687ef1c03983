// Finds a family or a design in its list.
#pragma once

#include <string>
#include <variant>

#include "core/base/types.h"

namespace exchnet::family {

// The alternative of `List` whose kName is `name`.
template <typename List, std::size_t Place = 0>
List find_named(const std::string& name) {
  if constexpr (Place == std::variant_size_v<List>) {
    throw InputError("There is no family or sampling design \"" + name + "\".");
  } else {
    using Candidate = std::variant_alternative_t<Place, List>;
    return name == Candidate::kName ? List(Candidate{}) : find_named<List, Place + 1>(name);
  }
}

}  // namespace exchnet::family
