#pragma once

#include <boost/random/gamma_distribution.hpp>
#include <boost/random/normal_distribution.hpp>
#include <boost/random/splitmix64.hpp>
#include <boost/random/uniform_01.hpp>
#include <boost/random/uniform_int_distribution.hpp>
#include <cstdint>
#include <utility>
#include <vector>

#include "base/types.hpp"

namespace celldial {

/// What a stream is for. Append only: a purpose's number is part of every seeded result.
enum class Stream : uint8_t {
  kComponents,
  kSplit,
  kOrderCheck,
  kSimulatedCells,
  kSimulatedGene,
  kNeighbourClusters,
  kCellsOfLabels,
  kVariational,
  kChain,
  kRoughness,
  kReference,
  kTree,
  kBootstrap,
  kUmap,
  kCellClusters
};

/// A random stream keyed by seed, purpose and task, so that no result depends on which thread ran it.
/// Boost's distributions, unlike the standard library's, draw the same values on every platform.
class Random {
 public:
  Random(uint32_t seed, Stream purpose, int task = 0) {
    boost::random::splitmix64 mixer((uint64_t{seed} << 8U) | static_cast<uint8_t>(purpose));
    mixer.seed(mixer() + static_cast<uint64_t>(task));
    engine_.seed(mixer());
  }

  template <typename Distribution>
  auto draw(Distribution distribution) {
    return distribution(engine_);
  }

  double uniform() { return draw(boost::random::uniform_01<double>()); }
  float uniformFloat() { return static_cast<float>(static_cast<int32_t>(engine_() >> 40U)) * 0x1p-24F; }
  double normal() { return draw(boost::random::normal_distribution<double>()); }
  double gamma(double shape, double scale) { return draw(boost::random::gamma_distribution<double>(shape, scale)); }
  int below(int limit) { return draw(boost::random::uniform_int_distribution<int>(0, limit - 1)); }

  template <typename Item>
  void shuffle(std::vector<Item>& items) {
    for (int last = static_cast<int>(items.size()) - 1; last > 0; --last)
      std::swap(items[last], items[below(last + 1)]);
  }

  /// Up to `most` of `items`, in random order.
  Indices sample(Indices items, int most) {
    shuffle(items);
    items.resize(std::min(sizeOf(items), most));
    return items;
  }

 private:
  boost::random::splitmix64 engine_;
};

}  // namespace celldial
