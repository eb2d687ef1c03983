#include "core/family/noise.h"

#include <boost/random/exponential_distribution.hpp>
#include <boost/random/gamma_distribution.hpp>
#include <boost/random/normal_distribution.hpp>

namespace exchnet::family {

double Noise::wait() { return boost::random::exponential_distribution<double>()(stream); }

double Noise::normal() { return boost::random::normal_distribution<double>()(stream); }

double Noise::gamma(double shape) {
  return boost::random::gamma_distribution<double>(shape)(stream) / shape;
}

}  // namespace exchnet::family
