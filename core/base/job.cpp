#include "base/job.hpp"

#include <algorithm>
#include <utility>

#include "base/error.hpp"

namespace celldial {
namespace {

constexpr std::chrono::milliseconds kObserverInterval(30);

/// Rounds often follow each other within microseconds, and waking a sleeping thread takes longer than that.
template <typename Condition>
void spinBrieflyUntil(Condition holds) {
  constexpr int kSpins = 400000;
  for (int spin = 0; spin < kSpins && !holds(); ++spin) {
  }
}

}  // namespace

Job::Job(int threads, Observer observer) : observer_(std::move(observer)) {
  for (int helper = 1; helper < threads; ++helper) helpers_.emplace_back([this] { serve(); });
}

Job::~Job() {
  {
    const std::scoped_lock lock(mutex_);
    closing_ = true;
    ++round_;
  }
  roundStarted_.notify_all();
  for (std::thread& helper : helpers_) helper.join();
}

void Job::forEach(int count, const std::function<void(int)>& task) {
  if (task_ != nullptr || count <= 1) {
    for (int index = 0; index < count; ++index) {
      checkpoint();
      task(index);
    }
    return;
  }
  std::unique_lock lock(mutex_);
  task_ = &task;
  taskCount_ = count;
  nextTask_ = 0;
  roundOpen_ = true;
  ++round_;
  lock.unlock();
  roundStarted_.notify_all();

  takeTasks();

  const auto allLeft = [this] { return helpersAtWork_ == 0; };
  spinBrieflyUntil(allLeft);
  lock.lock();
  roundOpen_ = false;
  while (!helperLeft_.wait_for(lock, kObserverInterval, allLeft)) consultObserver();
  task_ = nullptr;
  if (failure_) {
    cancelled_ = false;
    std::rethrow_exception(std::exchange(failure_, nullptr));
  }
}

void Job::forRanges(int count, int grain, const std::function<void(int, int)>& task) {
  forEach((count + grain - 1) / grain, [&](int range) { task(range * grain, std::min(count, (range + 1) * grain)); });
}

void Job::report(double fraction) {
  fraction_ = stageStart_ + fraction * stageLength_;
  checkpoint();
}

void Job::checkpoint() {
  if (std::this_thread::get_id() == owner_) consultObserver();
  if (!cancelled_) return;
  if (task_ == nullptr) cancelled_ = false;
  throw Error("cancelled", "Cancelled.");
}

Job::Stage::Stage(Job& job, double from, double to)
    : job_(job.task_ == nullptr ? &job : nullptr), outerStart_(job.stageStart_), outerLength_(job.stageLength_) {
  if (job_ == nullptr) return;
  job.stageStart_ += from * outerLength_;
  job.stageLength_ *= to - from;
  job.fraction_ = job.stageStart_;
}

Job::Stage::~Stage() {
  if (job_ == nullptr) return;
  job_->stageStart_ = outerStart_;
  job_->stageLength_ = outerLength_;
}

void Job::consultObserver() {
  const auto now = std::chrono::steady_clock::now();
  if (!observer_ || now - lastConsulted_ < kObserverInterval) return;
  lastConsulted_ = now;
  if (!observer_(fraction_)) cancelled_ = true;
}

void Job::serve() {
  unsigned seenRound = 0;
  const auto newRound = [&] { return round_ != seenRound; };
  while (true) {
    spinBrieflyUntil(newRound);
    std::unique_lock lock(mutex_);
    roundStarted_.wait(lock, newRound);
    if (closing_) return;
    seenRound = round_;
    if (!roundOpen_) continue;
    ++helpersAtWork_;
    lock.unlock();
    takeTasks();
    lock.lock();
    --helpersAtWork_;
    helperLeft_.notify_one();
  }
}

void Job::takeTasks() {
  for (int index = nextTask_++; index < taskCount_; index = nextTask_++) {
    try {
      checkpoint();
      (*task_)(index);
    } catch (...) {
      nextTask_ = taskCount_;
      const std::scoped_lock lock(mutex_);
      if (failure_ && failedTask_ < index) return;
      failure_ = std::current_exception();
      failedTask_ = index;
    }
  }
}

}  // namespace celldial
