#include "simulate/time_course.hpp"

#include <boost/random/poisson_distribution.hpp>
#include <cmath>
#include <numbers>

#include "base/random.hpp"
#include "base/simd.hpp"

namespace celldial::simulate {
namespace {

using Eigen::ArrayXf;

/// What all genes need to know of the cells.
struct Cells {
  ArrayXf times;
  ArrayXf libraries;
  Indices byTime;
};

Cells drawCells(const CourseOptions& options, const Reference& reference, Course& course) {
  Random random(options.seed, Stream::kSimulatedCells);
  const bool counts = options.generator == Generator::kCounts;
  std::vector<double> labelTimes{1};
  while (sizeOf(labelTimes) < options.labels)
    labelTimes.push_back(labelTimes.back() + (counts ? random.gamma(1, 2) : 1));
  Eigen::ArrayXd times(options.cells);
  std::vector<double> libraries(options.cells);
  for (int cell = 0; cell < options.cells; ++cell) {
    course.samples.push_back(static_cast<int>(int64_t{cell} * options.labels * options.replicates / options.cells));
    course.labels.push_back(course.samples.back() / options.replicates);
    course.cellTypes.push_back(cell % options.cellTypes);
    times[cell] = labelTimes[course.labels.back()] + (counts ? 1 : 0.5) * random.normal();
    libraries[cell] = reference.libraries[cell % reference.libraries.size()];
  }
  random.shuffle(libraries);
  if (counts) times = (times - times.minCoeff()) / (times.maxCoeff() - times.minCoeff());
  course.trueTimes = toVector(times);
  return {.times = times.cast<float>(), .libraries = asArray(libraries).cast<float>(), .byTime = sortOrder(times)};
}

Profile drawProfile(const std::vector<double>& shares, Random& random) {
  double rest = random.uniform();
  int profile = 0;
  while (profile < sizeOf(shares) && (rest -= shares[profile]) >= 0) ++profile;
  return static_cast<Profile>(profile);
}

/// A log2 fold change, as a natural logarithm.
float drawEffect(Random& random) { return static_cast<float>(std::numbers::ln2 * random.gamma(4, 0.5)); }

/// The paper's curves all rise. Here half fall, or every cell's total would rise with time.
ArrayXf drawLogistic(ArrayXf times, Random& random) {
  const float effect = drawEffect(random);
  const auto midpoint = static_cast<float>(random.uniform());
  const auto pace = static_cast<float>(std::pow(10, 1 + random.normal()));
  const float steepness = random.uniform() < 0.5 ? -pace : pace;
  simd::transform(times.data(), sizeOf(times),
                  [&](simd::Floats time) { return effect / (1.0F + simd::exp((midpoint - time) * steepness)); });
  return times;
}

/// Matérn-3/2 with length scale 1.5, by its exact two-state recursion.
ArrayXf drawCurve(const Cells& cells, Random& random) {
  const auto deviation = std::exp(0.35 + 0.35 * random.normal());
  ArrayXf curve(cells.times.size());
  Eigen::Vector2d state = Eigen::Vector2d::Zero();
  double earlier = -1e3;
  for (const int cell : cells.byTime) {
    const double z = std::numbers::sqrt3 / 1.5 * (cells.times[cell] - earlier);
    earlier = cells.times[cell];
    const Eigen::Matrix2d step = std::exp(-z) * Eigen::Matrix2d{{1 + z, z}, {-z, 1 - z}};
    const Eigen::Matrix2d noise = Eigen::Matrix2d::Identity() - step * step.transpose();
    const double slopeDeviation = std::sqrt(std::max(noise(1, 1), 1e-30));
    const double shared = noise(0, 1) / slopeDeviation;
    const double first = random.normal();
    state = step * state +
            Eigen::Vector2d(shared * first + std::sqrt(std::max(noise(0, 0) - shared * shared, 0.0)) * random.normal(),
                            slopeDeviation * first);
    curve[cell] = static_cast<float>(deviation * state[0]);
  }
  return curve;
}

/// A gene's log fold change in each cell.
ArrayXf drawLogFolds(Profile profile, const CourseOptions& options, const Course& course, const Cells& cells,
                     Random& random) {
  const auto trend = [&] {
    return options.generator == Generator::kCounts ? drawLogistic(cells.times, random) : drawCurve(cells, random);
  };
  const auto byGroup = [&](const Indices& groups, int count, double deviation) -> ArrayXf {
    ArrayXf shifts(count);
    for (float& shift : shifts) shift = static_cast<float>(deviation * random.normal());
    return shifts(groups);
  };
  ArrayXf logFolds = byGroup(course.cellTypes, options.cellTypes, options.cellTypes > 1 ? 0.5 : 0);
  if (profile == Profile::kTimeSeries) logFolds += trend();
  if (profile == Profile::kBatch) logFolds += byGroup(course.samples, options.labels * options.replicates, 0.7);
  if (profile == Profile::kLabelSpecific) {
    const int label = random.below(options.labels);
    logFolds += drawEffect(random) * (asArray(course.labels) == label).cast<float>();
  }
  if (profile == Profile::kTransient) {
    const ArrayXf shares = (cells.times - cells.times.minCoeff()) / (cells.times.maxCoeff() - cells.times.minCoeff());
    const auto peak = static_cast<float>(0.25 + 0.5 * random.uniform());
    logFolds += drawEffect(random) * (-((shares - peak) / 0.12F).square() / 2).exp();
  }
  for (int type = 0; profile == Profile::kTypeSeries && type < options.cellTypes; ++type) {
    logFolds += (asArray(course.cellTypes) == type).select(trend(), 0);
  }
  return logFolds;
}

/// Small counts come by walking up the distribution from zero, which is far quicker than mixing Poissons.
void drawCounts(ArrayXf& means, float dispersion, Random& random) {
  constexpr float kLargestWalkedMean = 25;
  const float size = 1 / dispersion;
  ArrayXf zeroChances = means;
  simd::transform(zeroChances.data(), sizeOf(means), [&](simd::Floats mean) {
    const simd::Floats ratio = mean * dispersion;
    return simd::exp(-size * (ratio < 1e-3F ? ratio * (1.0F - ratio / 2) : simd::log(1.0F + ratio)));
  });
  for (int cell = 0; cell < means.size(); ++cell) {
    float& value = means[cell];
    if (value > kLargestWalkedMean) {
      const double rate = std::clamp(random.gamma(size, double{value} * dispersion), 1e-9, 1e8);
      value = static_cast<float>(random.draw(boost::random::poisson_distribution<int>(rate)));
      continue;
    }
    const float odds = value / (value + size);
    float chance = zeroChances[cell];
    value = 0;
    float rest = random.uniformFloat() - chance;
    while (rest > 0 && chance > 1e-12F) {
      chance *= odds * (value + size) / (value + 1);
      rest -= chance;
      ++value;
    }
  }
}

std::vector<matrix::Entry> drawGene(int gene, const CourseOptions& options, const Reference& reference,
                                    const Cells& cells, Course& course) {
  Random random(options.seed, Stream::kSimulatedGene, gene);
  course.profiles[gene] = drawProfile(options.shares, random);
  ArrayXf values = drawLogFolds(course.profiles[gene], options, course, cells, random);
  if (options.generator == Generator::kCounts) {
    const size_t source = gene % reference.means.size();
    simd::transform(values.data(), sizeOf(values), simd::exp);
    values *= static_cast<float>(reference.means[source]) * cells.libraries;
    drawCounts(values, static_cast<float>(reference.dispersions[source]), random);
  } else {
    const double noise = std::exp(0.25 * random.normal());
    for (float& value : values) value += static_cast<float>(8 + noise * random.normal());
  }
  std::vector<matrix::Entry> entries(options.cells);
  size_t kept = 0;
  for (int cell = 0; cell < options.cells; ++cell) {
    entries[kept] = {.gene = gene, .cell = cell, .value = values[cell]};
    kept += static_cast<size_t>(values[cell] != 0);
  }
  entries.resize(kept);
  return entries;
}

}  // namespace

Course simulateCourse(const CourseOptions& options, const Reference& reference, Job& job) {
  constexpr int kBatchGenes = 32;
  Course course;
  const Cells cells = drawCells(options, reference, course);
  course.profiles.resize(options.genes);
  matrix::MatrixBuilder builder;
  std::vector<std::vector<matrix::Entry>> drawn;
  for (int first = 0; first < options.genes + kBatchGenes; first += kBatchGenes) {
    job.report(std::min(1.0, static_cast<double>(first) / options.genes));
    // One task stores the last batch while the others draw the next.
    std::vector<std::vector<matrix::Entry>> batch(std::clamp(options.genes - first, 0, kBatchGenes));
    job.forEach(1 + sizeOf(batch), [&](int task) {
      if (task > 0) batch[task - 1] = drawGene(first + task - 1, options, reference, cells, course);
      for (size_t gene = 0; task == 0 && gene < drawn.size(); ++gene) builder.add(drawn[gene]);
    });
    drawn = std::move(batch);
  }
  course.values = builder.finish(options.cells, options.genes);
  return course;
}

}  // namespace celldial::simulate
