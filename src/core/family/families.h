// The list of the families. defaults.h says what one is.
#pragma once

#include "core/family/any_event.h"
#include "core/family/bernoulli.h"
#include "core/family/binomial.h"
#include "core/family/exponential.h"
#include "core/family/gaussian.h"
#include "core/family/hurdle.h"
#include "core/family/lognormal_hurdle.h"
#include "core/family/named.h"
#include "core/family/negative_binomial.h"
#include "core/family/poisson.h"

namespace exchnet::family {

using Family = std::variant<Bernoulli, Binomial, Poisson, NegativeBinomial, Gaussian, Exponential,
                            Hurdle, LognormalHurdle, AnyEvent>;

// The simplest family of counts that has the given traits.
inline Family count_family(bool overdispersed) {
  return overdispersed ? Family(NegativeBinomial()) : Family(Poisson());
}

}  // namespace exchnet::family
