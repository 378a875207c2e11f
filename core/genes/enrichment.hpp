#pragma once

#include "base/job.hpp"
#include "base/types.hpp"

namespace celldial::genes {

/// One entry for each set and group that share a gene.
struct Enrichment {
  Indices groups;
  Indices sets;
  Indices overlaps;
  std::vector<double> pValues;         // of Fisher's one-sided test
  std::vector<double> discoveryRates;  // over all sets and groups, including those that share no gene
  /// With the genes of each enriched set taken out of the sets that contain it, as in topGO's elim.
  std::vector<double> prunedPValues;
  std::vector<uint8_t> enriched;  // whether the pruned p-value passes the threshold that the discovery rate sets
};

/// Tests each of `sets` in each group against all genes. `groupOfGene` has every gene's group; a set lists distinct
/// genes, rising. Of sets with the same genes, the first is kept.
Enrichment testEnrichment(const Indices& groupOfGene, const std::vector<Indices>& sets, double discoveryRate, Job& job);

}  // namespace celldial::genes
