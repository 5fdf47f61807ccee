// Streams batches of work through several threads, in order and in bounded memory.
#pragma once

#include <condition_variable>
#include <cstdint>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace tinylimb::detail {

/// Each thread owns one Batch, and takes it again and again through three steps. A step that throws stops the
/// run. The failure of the earliest batch is rethrown, so the outcome does not depend on the threads.
template <class Batch>
class pipeline {
 public:
  std::function<bool(Batch&)> read;  // alone, in order; false if this batch, which may be empty, is the last
  std::function<void(Batch&)> work;  // side by side
  std::function<void(Batch&)> commit;  // alone, in order

  /// Once. A thread starts only when there is a batch for it.
  void run(unsigned threads) {
    most_threads_ = threads;
    serve();
    {
      const std::lock_guard<std::mutex> lock(reading_);
      ended_ = true;
    }
    for (std::thread& thread : others_) thread.join();
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  void serve() {
    uint64_t number = 0;
    try {
      for (Batch batch; read_next(batch, number);) {
        work(batch);
        std::unique_lock<std::mutex> lock(committing_);
        turn_passed_.wait(lock, [&] { return turn_ == number || failed_ < number; });
        if (failed_ < number) return;
        commit(batch);
        ++turn_;
        turn_passed_.notify_all();
      }
    } catch (...) {
      const std::lock_guard<std::mutex> lock(committing_);
      if (number > failed_) return;
      failed_ = number;
      failure_ = std::current_exception();
      turn_passed_.notify_all();
    }
  }

  bool read_next(Batch& batch, uint64_t& number) {
    const std::lock_guard<std::mutex> lock(reading_);
    if (ended_) return false;
    number = batches_read_++;
    ended_ = true;  // stays so if read() throws
    ended_ = !read(batch);
    try {
      if (!ended_ && others_.size() + 1 < most_threads_) others_.emplace_back([this] { serve(); });
    } catch (const std::exception&) {
      most_threads_ = 0;  // those that have started do it all
    }
    return true;
  }

  std::mutex reading_;
  bool ended_ = false;
  uint64_t batches_read_ = 0;
  unsigned most_threads_ = 1;
  std::vector<std::thread> others_;

  std::mutex committing_;
  std::condition_variable turn_passed_;
  uint64_t turn_ = 0, failed_ = UINT64_MAX;
  std::exception_ptr failure_;
};

}  // namespace tinylimb::detail
