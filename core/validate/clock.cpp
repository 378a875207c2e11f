#include "validate/clock.hpp"

#include <cmath>
#include <limits>

#include "base/statistics.hpp"

namespace celldial::validate {

Clock::Clock(const std::vector<float>& pseudotime, const Indices& labels, const std::vector<double>& times) {
  // Each pool sums its labels' mean pseudotimes, their times, and ones.
  std::vector<Eigen::Array3d> pools;
  const std::vector<Indices> members = membersOf(labels);
  for (int label = 0; label < sizeOf(members); ++label) {
    std::vector<float> values = pick(pseudotime, members[label]);
    std::erase_if(values, [](float value) { return std::isnan(value); });
    if (values.empty()) continue;
    Eigen::Array3d pool(momentsOf(values.data(), sizeOf(values)).mean, times[label], 1);
    for (; !pools.empty() && pools.back()[0] / pools.back()[2] >= pool[0] / pool[2]; pools.pop_back())
      pool += pools.back();
    pools.push_back(pool);
  }
  means_.resize(sizeOf(pools));
  times_.resize(sizeOf(pools));
  for (int pool = 0; pool < sizeOf(pools); ++pool) {
    means_[pool] = pools[pool][0] / pools[pool][2];
    times_[pool] = pools[pool][1] / pools[pool][2];
  }
}

double Clock::read(double pseudotime) const {
  if (!runs()) return std::numeric_limits<double>::quiet_NaN();
  const Eigen::Index last = means_.size() - 1;
  const double beyond = pseudotime - std::clamp(pseudotime, means_[0], means_[last]);
  return interpolate(means_, times_, pseudotime) + beyond * (times_[last] - times_[0]) / (means_[last] - means_[0]);
}

}  // namespace celldial::validate
