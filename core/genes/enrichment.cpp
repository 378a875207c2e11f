#include "genes/enrichment.hpp"

#include <cmath>

#include "base/statistics.hpp"

namespace celldial::genes {
namespace {

/// The upper tail of the hypergeometric distribution.
class FisherTest {
 public:
  explicit FisherTest(int genes) : genes_(genes), logFactorials_(genes + 1) {
    for (int count = 2; count <= genes; ++count) logFactorials_[count] = logFactorials_[count - 1] + std::log(count);
  }

  [[nodiscard]] double p(int overlap, int setSize, int groupSize) const {
    if (overlap <= std::max(0, setSize + groupSize - genes_)) return 1;
    double tail = 0;
    for (int shared = overlap; shared <= std::min(setSize, groupSize); ++shared) {
      const double term = std::exp(logChoose(setSize, shared) + logChoose(genes_ - setSize, groupSize - shared) -
                                   logChoose(genes_, groupSize));
      tail += term;
      if (term < 1e-17 * tail) break;
    }
    return std::min(tail, 1.0);
  }

 private:
  [[nodiscard]] double logChoose(int from, int count) const {
    return logFactorials_[from] - logFactorials_[count] - logFactorials_[from - count];
  }

  int genes_;
  std::vector<double> logFactorials_;
};

/// `set` without the genes of those of `enriched` that it contains.
Indices withoutEnrichedParts(const Indices& set, const std::vector<const Indices*>& enriched) {
  Indices rest = set;
  for (const Indices* part : enriched) {
    if (std::ranges::includes(set, *part))
      std::erase_if(rest, [&](int gene) { return std::ranges::binary_search(*part, gene); });
  }
  return rest;
}

}  // namespace

Enrichment testEnrichment(const Indices& groupOfGene, const std::vector<Indices>& sets, double discoveryRate,
                          Job& job) {
  const FisherTest fisher(sizeOf(groupOfGene));
  const std::vector<Indices> members = membersOf(groupOfGene);
  const auto overlapOf = [&](const Indices& set, int group) {
    return static_cast<int>(std::ranges::count(set, group, [&](int gene) { return groupOfGene[gene]; }));
  };
  const auto pOf = [&](const Indices& set, int group) {
    return fisher.p(overlapOf(set, group), sizeOf(set), sizeOf(members[group]));
  };

  std::vector<double> pValues(members.size() * sets.size());
  job.forRanges(sizeOf(pValues), 256, [&](int begin, int end) {
    for (int test = begin; test < end; ++test) pValues[test] = pOf(sets[test % sizeOf(sets)], test / sizeOf(sets));
  });
  const std::vector<double> rates = adjustForMultipleTests(pValues);
  double threshold = -1;
  for (size_t test = 0; test < rates.size(); ++test) {
    if (rates[test] <= discoveryRate) threshold = std::max(threshold, pValues[test]);
  }

  Indices smallestFirst = sequence(sizeOf(sets));
  std::ranges::stable_sort(smallestFirst, {}, [&](int set) { return sets[set].size(); });
  Enrichment found;
  for (int group = 0; group < sizeOf(members); ++group) {
    std::vector<const Indices*> enriched;
    for (const int set : smallestFirst) {
      job.checkpoint();
      const int overlap = overlapOf(sets[set], group);
      if (overlap == 0) continue;
      const int test = group * sizeOf(sets) + set;
      const double pruned = pOf(withoutEnrichedParts(sets[set], enriched), group);
      const bool kept = std::max(pruned, pValues[test]) <= threshold;
      if (kept) enriched.push_back(&sets[set]);
      found.groups.push_back(group);
      found.sets.push_back(set);
      found.overlaps.push_back(overlap);
      found.pValues.push_back(pValues[test]);
      found.discoveryRates.push_back(rates[test]);
      found.prunedPValues.push_back(pruned);
      found.enriched.push_back(static_cast<uint8_t>(kept));
    }
  }
  return found;
}

}  // namespace celldial::genes
