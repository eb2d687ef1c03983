// What every binding needs: the session, and conversions between R's lists and the core's types.
#pragma once

#include <Rcpp/Lightest>

#include <atomic>
#include <chrono>
#include <cstdint>
#include <string>
#include <thread>

#include "core/base/executor.h"
#include "core/network/network.h"

namespace exchnet::bind {

// The executor of one call from R. It reads the options exchnet.threads and exchnet.vectorised.
class Session final : public Executor {
 public:
  Session();
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session() override;

  void for_each(std::size_t count, const Task& task) override;
  int threads() const override { return threads_; }
  void poll() override;
  void progress(const char* label, double fraction) override;
  bool vectorised() const override { return vectorised_; }

 private:
  using Clock = std::chrono::steady_clock;
  class Batch;

  bool on_main_thread() const { return std::this_thread::get_id() == main_thread_; }
  void show_progress();

  int threads_;
  bool vectorised_;
  std::thread::id main_thread_ = std::this_thread::get_id();
  Clock::time_point started_ = Clock::now();
  Clock::time_point polled_ = started_;
  std::atomic<bool> stopping_{false};
  std::atomic<const char*> label_{"Working"};
  std::atomic<double> fraction_{0.0};
  Rcpp::RObject bar_;
};

// A view of a network's list, which must outlive it. Throws if the list's parts do not fit.
Network read_network(const Rcpp::List& network);

// A view of a mask's list, with the size of `shape`.
Mask read_mask(const Rcpp::List& mask, const Mask& shape);

// A key for Stream, from R's generator, so that set.seed() decides it.
std::uint64_t draw_key();

// list(start, index, value), the form of a network's sparse `values`.
Rcpp::List to_list(const SparseMatrix& matrix);

// The form of a network's `mask`.
Rcpp::List to_list(const OwnedMask& mask);

}  // namespace exchnet::bind
