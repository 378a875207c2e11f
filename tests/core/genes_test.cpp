#include <cmath>

#include "base/label_concordance.hpp"
#include "base/statistics.hpp"
#include "genes/enrichment.hpp"
#include "genes/linkage.hpp"
#include "genes/programmes.hpp"
#include "genes/summaries.hpp"
#include "support.hpp"

namespace celldial::testing {

TEST_CASE("complete linkage gives the clusters of R's hclust") {
  auto parts = fixture("genes.txt");
  Job job(2);
  for (int cut = 0; const int count : {2, 5, 30}) {
    const Indices clusters = genes::clusterByCompleteLinkage(parts["points"].cast<float>(), count, job);
    CHECK(largestDifference(asArray(clusters), parts["clusters"].col(cut++)) == 0);
  }
}

TEST_CASE("identical points, however many, fall into the clusters asked for") {
  Job job;
  const DenseMatrix points = Eigen::Vector3f(0, 5, 9).replicate(7, 2);
  const Indices clusters = genes::clusterByCompleteLinkage(points, 3, job);
  CHECK(largestDifference(asArray(clusters), Eigen::Vector3i(0, 1, 2).replicate(7, 1)) == 0);
}

TEST_CASE("enrichment gives the p-values of fisher.test and the rates of p.adjust") {
  auto parts = fixture("genes.txt");
  std::vector<Indices> sets;
  for (const auto members : parts["members"].colwise())
    sets.push_back(indicesWhere(sizeOf(members), [&](int gene) { return members[gene] != 0; }));
  Job job(2);
  const auto found = genes::testEnrichment(toVector(parts["groups"].cast<int>().eval()), sets, 0.05, job);
  REQUIRE(found.sets.size() > 30);
  for (int test = 0; test < sizeOf(found.sets); ++test) {
    CHECK(found.pValues[test] / parts["fisher"](found.sets[test], found.groups[test]) ==
          doctest::Approx(1).epsilon(1e-8));
    CHECK(found.discoveryRates[test] / parts["rates"](found.sets[test], found.groups[test]) ==
          doctest::Approx(1).epsilon(1e-8));
  }
}

TEST_CASE("a parent term is pruned when its child explains it, and kept when it has genes of its own") {
  const auto run = [](int from, int to) { return indicesWhere(to, [&](int gene) { return gene >= from; }); };
  Indices groups(500, 1);
  std::fill_n(groups.begin(), 40, 0);
  Indices explained = run(0, 15);
  explained.insert(explained.end(), {100, 101, 102});
  Job job;
  const auto found = genes::testEnrichment(groups, {explained, run(0, 35), run(0, 15), run(0, 15)}, 0.05, job);
  Indices kept;
  for (int test = 0; test < sizeOf(found.sets); ++test) {
    if (found.groups[test] == 0) CHECK(found.discoveryRates[test] < 1e-9);
    if (found.enriched[test] != 0) kept.push_back(found.sets[test]);
  }
  CHECK(kept == Indices{2, 1});
}

TEST_CASE("Kendall's tau of sparse values equals that of the same values written out") {
  for (int trial = 0; trial < 50; ++trial) {
    Random random = randomStream(trial);
    const int count = 2 + random.below(trial < 45 ? 60 : 5000);
    Indices labels(count);
    std::vector<float> values(count);
    for (int& label : labels) label = random.below(2 + trial % 6) - 1;
    for (float& value : values)
      value = random.below(3) == 0 ? 0 : std::round(3 * static_cast<float>(random.normal())) / 2;
    const Indices cells = indicesWhere(count, [&](int cell) { return values[cell] != 0; });
    const Indices ranks = pick(labels, labelledCells(labels));
    CHECK(LabelConcordance(labels).kendallTau(cells, pick(values, cells)) ==
          doctest::Approx(kendallTau(pick(values, labelledCells(labels)), {ranks.begin(), ranks.end()})));
  }
}

TEST_CASE("curves of known shape are measured, paired and clustered") {
  constexpr int kCells = 3000;
  Random random = randomStream(1);
  const Eigen::ArrayXf time = Eigen::ArrayXf::LinSpaced(kCells, 0, 1);
  DenseMatrix values = 0.3F * normalMatrix(kCells, 10, random);
  for (int copy = 0; copy < 3; ++copy) {
    values.col(copy).array() += 2 * time;
    values.col(3 + copy).array() += 2 * (-((time - 0.4F) / 0.3F).square()).exp();
    values.col(6 + copy).array() -= 2 * time;
  }
  values.col(9).setZero();
  const matrix::SparseMatrix sparse = sparseOf(values);
  const preprocess::Expression expression = expressionOf(sparse);
  const Indices labels = toVector((time * 3.99F).cast<int>().eval());
  Job job(2);

  const auto summaries = genes::summariseGenes(expression, sequence(10), toVector(time), labels, job);
  CHECK(summaries.amplitude[0] == doctest::Approx(2 * 0.96).epsilon(0.05));
  CHECK(std::abs(summaries.peakTime[3] - 0.4) < 0.03);
  CHECK(std::isnan(summaries.peakTime[9]));

  // Each has the variance 4/12 in common, and 0.09 of its own.
  const auto companions = genes::findCompanions(expression, {0}, {0, 9, 6, 3}, 4, job);
  CHECK(companions.genes == Indices{6, 3, 9, kNone});
  CHECK(companions.correlations[0] == doctest::Approx(-(1 / 3.0) / (1 / 3.0 + 0.09)).epsilon(0.02));

  const auto found =
      genes::findProgrammes(expression, sequence(10), toVector(time), {.programmes = 3, .mostGenes = 99}, job);
  REQUIRE(found.genes.size() == 9);
  for (int row = 0; row < 9; ++row) CHECK(found.programmeOfGene[row] == 2 - found.genes[row] / 3);
}

}  // namespace celldial::testing
