// The random numbers from which families make their values.
#pragma once

#include "core/base/random.h"

namespace exchnet::family {

// One for each task.
class Noise {
 public:
  explicit Noise(Stream& source) : stream(source), next_arrival_(wait()) {}

  double wait();  // between two arrivals at rate 1
  double normal();
  double gamma(double shape);  // of mean 1

  // The arrivals, at rate 1, in the next stretch of time. Short stretches seldom need a new wait.
  int arrivals(double time) {
    int count = 0;
    next_arrival_ -= time;
    while (next_arrival_ < 0.0) {
      ++count;
      next_arrival_ += wait();
    }
    return count;
  }

  Stream& stream;

 private:
  double next_arrival_;
};

}  // namespace exchnet::family
