// One of the steps of a computation, which fills its own stretch of the progress bar.
#pragma once

#include "core/base/executor.h"

namespace exchnet {

class Stage final : public Executor {
 public:
  Stage(Executor& whole, double from, double to) : whole_(whole), from_(from), to_(to) {}

  void for_each(std::size_t count, const Task& task) override { whole_.for_each(count, task); }
  int threads() const override { return whole_.threads(); }
  void poll() override { whole_.poll(); }
  void progress(const char* label, double fraction) override {
    whole_.progress(label, from_ + fraction * (to_ - from_));
  }
  bool vectorised() const override { return whole_.vectorised(); }

 private:
  Executor& whole_;
  double from_;
  double to_;
};

}  // namespace exchnet
