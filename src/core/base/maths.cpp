#include "core/base/maths.h"

#include <boost/math/special_functions/gamma.hpp>

namespace exchnet {

double log_gamma(double x) {
  // std::lgamma writes a global, so threads cannot share it.
  namespace policies = boost::math::policies;
  return boost::math::lgamma(x, policies::make_policy(policies::promote_double<false>()));
}

}  // namespace exchnet
