// The one thread adapter, with interrupts and the progress bar.
#include "bind_common.h"

#include <RcppParallel.h>
#include <unistd.h>

#include <exception>
#include <mutex>

#include "core/base/vectors.h"

namespace exchnet::bind {
namespace {

using namespace std::chrono_literals;

// A forked child inherits the thread pool's locks but not its threads.
const auto kLoadingProcess = getpid();

// The worker that runs on this thread, or -1 outside a task.
thread_local int current_worker = -1;

// Unwinds a task after another has failed.
struct Cancelled {};

int read_thread_option() {
  constexpr int kMostThreads = 256;
  SEXP option = Rf_GetOption1(Rf_install("exchnet.threads"));
  if (Rf_isNull(option)) return 2;
  const double count = Rf_isNumeric(option) && Rf_length(option) == 1 ? Rf_asReal(option) : 0.0;
  if (!(count >= 1 && count <= kMostThreads) || count != static_cast<int>(count)) {
    throw InputError("The option `exchnet.threads` must be one whole number from 1 to 256.");
  }
  return static_cast<int>(count);
}

Rcpp::Function package_function(const char* name) {
  return {name, Rcpp::Environment::namespace_env("exchnet")};
}

// Fewer than the machine has, if the process is tied to some.
int usable_cores() {
  static const int cores = Rcpp::as<int>(
      Rcpp::Function("defaultNumThreads", Rcpp::Environment::namespace_env("RcppParallel"))());
  return std::max(cores, 1);
}

}  // namespace

// Workers take tasks from one counter until a deadline. RcppParallel's fallback back end leaves the
// main thread idle, which can then poll only between batches; it also swallows exceptions.
class Session::Batch : public RcppParallel::Worker {
 public:
  Batch(Session& session, const Task& task, std::size_t first, std::size_t count)
      : session_(session), task_(task), count_(count), next_(first) {}

  void operator()(std::size_t first_worker, std::size_t /*end*/) override {
    current_worker = static_cast<int>(first_worker);
    ++running_;
    guard([&] { work(); });
    --running_;
    // Only the main thread may ask R about interrupts, so it stays until the last task ends.
    for (const auto idle_since = Clock::now(); session_.on_main_thread() && running_ > 0;) {
      guard([&] { session_.poll(); });
      if (Clock::now() - idle_since > 2ms) std::this_thread::sleep_for(100us);
    }
    current_worker = -1;
  }

  // Returns the first task that was not started.
  std::size_t run() {
    const std::size_t workers = std::min<std::size_t>(session_.threads_, count_ - next_);
    // TBB would otherwise start a thread for every core, and it warns if asked for more than that.
    RcppParallel::parallelFor(0, workers, *this, 1, std::min(session_.threads_, usable_cores()));
    session_.stopping_ = false;
    if (failure_) std::rethrow_exception(failure_);
    return next_;
  }

 private:
  void work() {
    if (session_.on_main_thread()) main_thread_works_ = true;
    while (main_thread_works_ || Clock::now() < deadline_) {
      const std::size_t task = next_++;
      if (task >= count_) return;
      session_.poll();
      task_(task, current_worker);
    }
  }

  template <typename Step>
  void guard(const Step& step) {
    try {
      step();
    } catch (...) {
      const std::lock_guard<std::mutex> lock(failure_lock_);
      if (!failure_) failure_ = std::current_exception();
      session_.stopping_ = true;
    }
  }

  Session& session_;
  const Task& task_;
  const std::size_t count_;
  const Clock::time_point deadline_ = Clock::now() + 200ms;
  std::atomic<std::size_t> next_;
  std::atomic<int> running_{0};
  std::atomic<bool> main_thread_works_{false};
  std::mutex failure_lock_;
  std::exception_ptr failure_;
};

Session::Session()
    : threads_(getpid() == kLoadingProcess ? read_thread_option() : 1),
      vectorised_(cpu_has_avx2() &&
                  Rf_asLogical(Rf_GetOption1(Rf_install("exchnet.vectorised"))) != 0) {}

Session::~Session() {
  if (bar_.isNULL()) return;
  try {
    package_function("close_progress")(bar_);
  } catch (...) {
    // A destructor must not throw, and cli closes a forgotten bar itself.
  }
}

void Session::for_each(std::size_t count, const Task& task) {
  std::size_t next = 0;
  if (threads_ > 1 && current_worker < 0) {
    while (next + 1 < count) {
      next = Batch(*this, task, next, count).run();
      poll();
    }
  }
  for (; next < count; ++next) {
    poll();
    task(next, std::max(current_worker, 0));
  }
}

void Session::poll() {
  if (stopping_) throw Cancelled{};
  if (!on_main_thread()) return;
  const Clock::time_point now = Clock::now();
  if (now - polled_ < 50ms) return;
  polled_ = now;
  Rcpp::checkUserInterrupt();
  if (now - started_ > 500ms) show_progress();
}

void Session::progress(const char* label, double fraction) {
  fraction_ = fraction;
  label_ = label;
  poll();
}

void Session::show_progress() {
  const std::string label = label_.load();
  if (bar_.isNULL()) bar_ = package_function("open_progress")(label);
  package_function("update_progress")(bar_, fraction_.load(), label);
}

std::uint64_t draw_key() {
  const Rcpp::RNGScope generator;
  std::uint64_t key = 0;
  // Each of R's generators gives at least 16 good bits a draw.
  for (int part = 0; part < 4; ++part) {
    key = (key << 16U) | static_cast<std::uint64_t>(unif_rand() * 65536.0);
  }
  return key;
}

}  // namespace exchnet::bind
