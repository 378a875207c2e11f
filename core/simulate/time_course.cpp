#include "simulate/time_course.hpp"

#include <boost/random/poisson_distribution.hpp>
#include <cmath>

#include "base/random.hpp"

namespace celldial::simulate {
namespace {

void drawCells(const CourseOptions& options, Course& course, Eigen::ArrayXd& libraries) {
  Random random(options.seed, Stream::kSimulatedCells);
  std::vector<double> labelTimes{0};
  while (sizeOf(labelTimes) < options.labels) labelTimes.push_back(labelTimes.back() + random.gamma(1, 2));
  Eigen::ArrayXd times(options.cells);
  libraries.resize(options.cells);
  for (int cell = 0; cell < options.cells; ++cell) {
    course.labels.push_back(static_cast<int>(int64_t{cell} * options.labels / options.cells));
    times[cell] = labelTimes[course.labels.back()] + random.normal();
    libraries[cell] = std::exp(0.35 * random.normal());
  }
  course.trueTimes = toVector(((times - times.minCoeff()) / (times.maxCoeff() - times.minCoeff())).eval());
}

std::vector<matrix::Entry> drawGene(int gene, const CourseOptions& options, const Eigen::ArrayXd& libraries,
                                    Course& course) {
  Random random(options.seed, Stream::kSimulatedGene, gene);
  const double mean = std::exp(-0.7 + 1.4 * random.normal());
  const double dispersion = (0.3 + 0.3 / mean) * std::exp(0.4 * random.normal());
  const double kind = random.uniform();
  Profile& profile = course.profiles[gene];
  profile = kind < options.timeSeriesShare + options.labelSpecificShare ? Profile::kLabelSpecific : Profile::kFlat;
  if (kind < options.timeSeriesShare) profile = Profile::kTimeSeries;
  const double effect = random.gamma(4, 0.5);
  const double midpoint = random.uniform();
  const double steepness = std::pow(10, 1 + random.normal()) * (random.uniform() < 0.5 ? -1 : 1);
  const int specialLabel = random.below(options.labels);

  std::vector<matrix::Entry> entries;
  for (int cell = 0; cell < options.cells; ++cell) {
    double logFold = profile == Profile::kLabelSpecific && course.labels[cell] == specialLabel ? effect : 0;
    if (profile == Profile::kTimeSeries)
      logFold = effect / (1 + std::exp((midpoint - course.trueTimes[cell]) * steepness));
    const double rate = random.gamma(1 / dispersion, dispersion * mean * libraries[cell] * std::exp(logFold));
    const int count = rate > 0 ? random.draw(boost::random::poisson_distribution<int>(rate)) : 0;
    if (count > 0) entries.push_back({.gene = gene, .cell = cell, .value = static_cast<float>(count)});
  }
  return entries;
}

}  // namespace

Course simulateCourse(const CourseOptions& options, Job& job) {
  constexpr int kBatchGenes = 32;
  Course course;
  Eigen::ArrayXd libraries;
  drawCells(options, course, libraries);
  course.profiles.resize(options.genes);
  matrix::MatrixBuilder builder;
  for (int first = 0; first < options.genes; first += kBatchGenes) {
    job.report(static_cast<double>(first) / options.genes);
    std::vector<std::vector<matrix::Entry>> batch(std::min(kBatchGenes, options.genes - first));
    job.forEach(sizeOf(batch),
                [&](int offset) { batch[offset] = drawGene(first + offset, options, libraries, course); });
    for (const auto& entries : batch) builder.add(entries);
  }
  course.counts = builder.finish(options.cells, options.genes);
  return course;
}

}  // namespace celldial::simulate
