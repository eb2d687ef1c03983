// What the likelihoods need from Boost.Math.
#pragma once

#include <boost/math/tools/minima.hpp>
#include <utility>

namespace exchnet {

double log_gamma(double x);

// The argument and the value of a maximum, with the argument to that many bits.
template <typename Function>
std::pair<double, double> maximise(const Function& function, double low, double high,
                                   int bits = 24) {
  const auto found = boost::math::tools::brent_find_minima([&](double x) { return -function(x); },
                                                           low, high, bits);
  return {found.first, -found.second};
}

}  // namespace exchnet
