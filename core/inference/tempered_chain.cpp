#include "inference/tempered_chain.hpp"

#include <cmath>
#include <utility>

#include "base/statistics.hpp"

namespace celldial::inference {
namespace {

using Eigen::ArrayXd;

constexpr double kWantedAcceptance = 0.72;

// Hot rungs mostly pass states along, so the longer trajectories go to the cold one.
constexpr int kColdLeaps = 16;
constexpr int kHotLeaps = 8;

auto gradientOf(const Point& point, double power) { return point.priorGradient + power * point.likelihoodGradient; }

}  // namespace

TemperedChain::TemperedChain(Density density, const ArrayXd& start, const ChainOptions& options, const Random& random)
    : density_(std::move(density)), options_(options), random_(random) {
  proposal_.position = start;
  density_(proposal_);
  for (int rung = 0; rung < options.temperatures; ++rung) {
    const double power = std::pow(options.leastPower, rung / std::max(options.temperatures - 1.0, 1.0));
    rungs_.push_back({.point = proposal_,
                      .power = power,
                      .scales = ArrayXd::Ones(start.size()),
                      .logStep = std::log(0.02),
                      .gradientSquares = ArrayXd::Zero(start.size())});
  }
}

/// Returns the probability with which the trajectory was accepted.
double TemperedChain::move(Rung& rung) {
  const int typical = rung.power == 1 ? kColdLeaps : kHotLeaps;
  const int leaps = typical / 2 + random_.below(typical + 1);
  const ArrayXd steps = rung.scales * std::exp(rung.logStep + 0.4 * (random_.uniform() - 0.5));
  ArrayXd momentum(steps.size());
  for (double& value : momentum) value = random_.normal();
  const auto energy = [&](const Point& point) {
    return momentum.square().sum() / 2 - point.prior - rung.power * point.likelihood;
  };
  const double before = energy(rung.point);
  proposal_ = rung.point;
  for (int leap = 0; leap < leaps; ++leap) {
    momentum += steps / 2 * gradientOf(proposal_, rung.power);
    proposal_.position += steps * momentum;
    density_(proposal_);
    momentum += steps / 2 * gradientOf(proposal_, rung.power);
    if (!(std::abs(energy(proposal_) - before) < 1000)) return 0;  // diverged, or not a number
  }
  const double acceptance = std::min(std::exp(before - energy(proposal_)), 1.0);
  if (random_.uniform() < acceptance) std::swap(rung.point, proposal_);
  return acceptance;
}

void TemperedChain::offerSwaps() {
  for (int colder = 0; colder + 1 < sizeOf(rungs_); ++colder) {
    Rung& cold = rungs_[colder];
    Rung& hot = rungs_[colder + 1];
    const double acceptance =
        std::min(std::exp((cold.power - hot.power) * (hot.point.likelihood - cold.point.likelihood)), 1.0);
    cold.swapRefusals += 1 - acceptance;
    if ((colder + sweeps_) % 2 == 0 && random_.uniform() < acceptance) std::swap(cold.point, hot.point);
  }
}

/// Scales come from gradients, not from the spread of positions, which jumps between modes would inflate.
/// The ladder is respaced so that every swap is refused equally often.
void TemperedChain::retune(int sweeps) {
  const int count = sizeOf(rungs_);
  ArrayXd barrier = ArrayXd::Zero(count);
  ArrayXd logPowers(count);
  for (int index = 0; index < count; ++index) {
    Rung& rung = rungs_[index];
    if (index + 1 < count) barrier[index + 1] = barrier[index] + rung.swapRefusals / sweeps + 0.05;
    logPowers[index] = std::log(rung.power);
    const ArrayXd scales = (rung.gradientSquares / sweeps + 1e-8).rsqrt();
    rung.logStep += (rung.scales / scales).log().mean();
    rung.scales = scales;
    rung.gradientSquares.setZero();
    rung.swapRefusals = 0;
  }
  for (int index = 1; index + 1 < count; ++index) {
    rungs_[index].power = std::exp(interpolate(barrier, logPowers, barrier[count - 1] * index / (count - 1)));
  }
}

void TemperedChain::sweep() {
  const bool tuning = sweeps_ < options_.warmUp;
  for (Rung& rung : rungs_) {
    const double acceptance = move(rung);
    if (!tuning) continue;
    rung.logStep += (acceptance - kWantedAcceptance) * 2 / std::pow(sweeps_ - retunedAt_ + 4, 0.75);
    rung.gradientSquares += gradientOf(rung.point, rung.power).square();
  }
  offerSwaps();
  ++sweeps_;
  const int eighth = options_.warmUp / 8;
  if (sweeps_ == eighth || sweeps_ == 3 * eighth || sweeps_ == 6 * eighth)
    retune(sweeps_ - std::exchange(retunedAt_, sweeps_));
}

}  // namespace celldial::inference
