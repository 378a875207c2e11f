#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace celldial {

/// Threads, progress and cancel for whatever is being computed.
class Job {
 public:
  /// Hears the finished fraction of the current call, on the owning thread, and returns false to cancel.
  using Observer = std::function<bool(double fraction)>;

  explicit Job(int threads = 1, Observer observer = {});
  ~Job();
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;

  /// Runs `task(0)` … `task(count - 1)` in any order. Of several failures, the lowest task's is rethrown.
  /// Called from inside a task, it runs on that task's thread.
  void forEach(int count, const std::function<void(int task)>& task);

  /// `forEach` over ranges of `grain` items. The ranges do not depend on the number of threads.
  void forRanges(int count, int grain, const std::function<void(int begin, int end)>& task);

  /// Records progress, then acts as `checkpoint`.
  void report(double fraction);

  /// Throws if the user has cancelled. Any thread may call it, and long tasks should.
  void checkpoint();

  /// While it lives, progress from 0 to 1 is told as the stretch from `from` to `to` of the enclosing work.
  class Stage {
   public:
    Stage(Job& job, double from, double to);
    ~Stage();
    Stage(const Stage&) = delete;
    Stage& operator=(const Stage&) = delete;

   private:
    Job* job_;  // null inside a task, whose progress is not that of the whole
    double outerStart_;
    double outerLength_;
  };

 private:
  void serve();
  void takeTasks();
  void consultObserver();

  Observer observer_;
  std::thread::id owner_ = std::this_thread::get_id();
  std::chrono::steady_clock::time_point lastConsulted_;
  std::atomic<double> fraction_ = 0;
  double stageStart_ = 0;
  double stageLength_ = 1;
  std::atomic<bool> cancelled_ = false;

  std::vector<std::thread> helpers_;
  std::mutex mutex_;
  std::condition_variable roundStarted_;
  std::condition_variable helperLeft_;
  std::atomic<unsigned> round_ = 0;
  std::atomic<int> helpersAtWork_ = 0;
  bool roundOpen_ = false;
  bool closing_ = false;

  const std::function<void(int)>* task_ = nullptr;
  int taskCount_ = 0;
  std::atomic<int> nextTask_ = 0;
  int failedTask_ = 0;
  std::exception_ptr failure_;
};

}  // namespace celldial
