// Streams batches of work through several threads, in order and in bounded memory. Not public API.
#pragma once

#include <condition_variable>
#include <cstdint>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

namespace tinylimb::detail {

/// Each thread owns one `Worker`, and takes one batch at a time through its four steps:
///
///   bool read()     alone, in input order; false if this batch, which may be empty, is the last
///   void work()     side by side
///   void commit()   alone, in input order
///   void finish()   side by side
///
/// A step that throws stops the run. The failure of the earliest batch is rethrown, so the outcome does not
/// depend on the number of threads.
template <class Worker>
class pipeline {
 public:
  static void run(std::vector<Worker>& workers) {
    pipeline line;
    std::vector<std::thread> threads;
    threads.reserve(workers.size());
    try {
      for (size_t i = 1; i < workers.size(); ++i) threads.emplace_back([&, i] { line.serve(workers[i]); });
    } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): the threads that started do it all
    }
    line.serve(workers[0]);
    for (std::thread& thread : threads) thread.join();
    if (line.failure_) std::rethrow_exception(line.failure_);
  }

 private:
  void serve(Worker& worker) {
    for (;;) {
      uint64_t batch = 0;
      try {
        if (!read(worker, batch)) return;
        worker.work();
        if (!commit(worker, batch)) return;
        worker.finish();
      } catch (...) {
        fail(batch);
        return;
      }
    }
  }

  bool read(Worker& worker, uint64_t& batch) {
    const std::lock_guard<std::mutex> lock(reading_);
    if (ended_) return false;
    batch = batches_read_++;
    ended_ = true;  // stays so if read() throws
    ended_ = !worker.read();
    return true;
  }

  bool commit(Worker& worker, uint64_t batch) {
    std::unique_lock<std::mutex> lock(committing_);
    turn_passed_.wait(lock, [&] { return turn_ == batch || failed_batch_ < batch; });
    if (failed_batch_ < batch) return false;
    worker.commit();
    ++turn_;
    turn_passed_.notify_all();
    return true;
  }

  void fail(uint64_t batch) {
    const std::lock_guard<std::mutex> lock(committing_);
    if (batch > failed_batch_) return;
    failed_batch_ = batch;
    failure_ = std::current_exception();
    turn_passed_.notify_all();
  }

  std::mutex reading_;
  bool ended_ = false;
  uint64_t batches_read_ = 0;

  std::mutex committing_;
  std::condition_variable turn_passed_;
  uint64_t turn_ = 0;
  uint64_t failed_batch_ = UINT64_MAX;
  std::exception_ptr failure_;
};

}  // namespace tinylimb::detail
