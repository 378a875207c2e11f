#pragma once

#include "preprocess/expression.hpp"

namespace celldial::genes {

struct ProgrammeOptions {
  int programmes;
  int mostGenes;  // beyond this many, those with the largest amplitude are taken
};

/// Genes whose curves have like shapes. Programmes run from the one that falls most to the one that rises most.
struct Programmes {
  std::vector<float> grid;
  Indices genes;  // by programme, and within each from early to late
  Indices programmeOfGene;
  std::vector<float> curves;        // gene by gene over `grid`, each at mean 0 and SD 1
  std::vector<float> meanCurves;    // programme by programme
  std::vector<float> correlations;  // of each mean curve with pseudotime
};

/// Genes with a flat curve are left out.
Programmes findProgrammes(const preprocess::Expression& expression, const Indices& genes,
                          const std::vector<float>& pseudotime, const ProgrammeOptions& options, Job& job);

}  // namespace celldial::genes
