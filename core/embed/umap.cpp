#include "embed/umap.hpp"

#include <array>
#include <cmath>

#include "base/random.hpp"
#include "base/simd.hpp"
#include "embed/fuzzy_graph.hpp"

namespace celldial::embed {
namespace {

using simd::Floats;
using simd::kLanes;
using Point = Eigen::Array2f;
using Points = Eigen::Array2Xf;

constexpr int kEpochs = 500;
constexpr int kCellGrain = 256;
constexpr float kStartDeviation = 4;

// The reference implementation's balance: an edge pulls on both of its cells, and brings five pushes from random ones.
constexpr float kPullsPerEdge = 2;
constexpr float kPushesPerEdge = 5;
constexpr float kLargestForce = 4;
constexpr int kPushingCells = 32;

/// Four edges of one cell. Spare lanes have no weight.
struct EdgeGroup {
  std::array<int, kLanes> cells{};
  Floats weights{};
};

struct Offsets {
  Floats x;
  Floats y;

  [[nodiscard]] Floats squares() const { return x * x + y * y; }
};

/// Descends UMAP's cross-entropy. The paper's descent moves cells edge by edge, so that its result depends on the order
/// in which threads arrive. Here all forces of an epoch come from the places before it, and Adam sizes the steps.
class Layout {
 public:
  Layout(const FuzzyGraph& graph, Points start, const UmapOptions& options)
      : places_(std::move(start)),
        next_(2, places_.cols()),
        momenta_(Points::Zero(2, places_.cols())),
        energies_(Points::Zero(2, places_.cols())),
        shuffled_(sequence(sizeOf(graph))),
        crowd_(sizeOf(graph) + kPushingCells, 2),
        seed_(options.seed) {
    const Likeness likeness = fitLikeness(options.minDistance);
    a_ = static_cast<float>(likeness.a);
    b_ = static_cast<float>(likeness.b);
    Random(seed_, Stream::kUmap, 1).shuffle(shuffled_);
    for (const std::vector<Edge>& edges : graph) {
      float& degree = degrees_.emplace_back();
      for (int index = 0; index < sizeOf(edges); ++index) {
        if (index % kLanes == 0) groups_.emplace_back();
        groups_.back().cells[index % kLanes] = edges[index].cell;
        groups_.back().weights[index % kLanes] = edges[index].weight;
        degree += edges[index].weight;
      }
      firstGroups_.push_back(sizeOf(groups_));
    }
  }

  [[nodiscard]] const Points& places() const { return places_; }

  void advance(int epoch, Job& job) {
    constexpr float kMomentumMemory = 0.5;
    constexpr float kEnergyMemory = 0.9F;
    const int cells = sizeOf(shuffled_);
    for (int row = 0; row < crowd_.rows(); ++row)
      crowd_.row(row) = places_.col(shuffled_[row < cells ? row : row % cells]).transpose();
    const float rate = 1 - static_cast<float>(epoch) / kEpochs;
    const int ranges = cells / kCellGrain + 1;
    job.forRanges(cells, kCellGrain, [&](int begin, int end) {
      Random random(seed_, Stream::kUmap, 2 + epoch * ranges + begin / kCellGrain);
      for (int cell = begin; cell < end; ++cell) {
        const int first = static_cast<int>(random.uniformFloat() * static_cast<float>(cells));
        const Point force =
            kPullsPerEdge * pullOn(cell) + kPushesPerEdge / kPushingCells * degrees_[cell] * pushOn(cell, first);
        momenta_.col(cell) = kMomentumMemory * momenta_.col(cell) + (1 - kMomentumMemory) * force;
        energies_.col(cell) = kEnergyMemory * energies_.col(cell) + (1 - kEnergyMemory) * force.square();
        next_.col(cell) = places_.col(cell) + rate * momenta_.col(cell) / (energies_.col(cell) + 1e-12F).sqrt();
      }
    });
    places_.swap(next_);
  }

 private:
  /// a d^2b, from d²
  [[nodiscard]] Floats unlikeness(Floats squares) const { return a_ * simd::exp(b_ * simd::log(squares)); }

  static Floats clipped(Floats force) {
    return simd::min(simd::max(force, simd::splat(-kLargestForce)), simd::splat(kLargestForce));
  }

  [[nodiscard]] Point pullOn(int cell) const {
    Offsets sum{};
    for (int index = firstGroups_[cell]; index < firstGroups_[cell + 1]; ++index) {
      const auto& [others, weights] = groups_[index];
      const auto along = [&](int axis) {
        return Floats{places_(axis, others[0]), places_(axis, others[1]), places_(axis, others[2]),
                      places_(axis, others[3])} -
               places_(axis, cell);
      };
      const Offsets towards{.x = along(0), .y = along(1)};
      const Floats squares = towards.squares() + 1e-8F;
      const Floats unlike = unlikeness(squares);
      const Floats strength = 2 * b_ * unlike / (squares * (1.0F + unlike));
      sum.x += weights * clipped(strength * towards.x);
      sum.y += weights * clipped(strength * towards.y);
    }
    return {simd::sum(sum.x), simd::sum(sum.y)};
  }

  /// A run of the shuffled cells is a random sample that can be read without gathering.
  [[nodiscard]] Point pushOn(int cell, int first) const {
    Offsets sum{};
    for (int row = first; row < first + kPushingCells; row += kLanes) {
      const Offsets away{.x = places_(0, cell) - simd::load(&crowd_(row, 0)),
                         .y = places_(1, cell) - simd::load(&crowd_(row, 1))};
      const Floats squares = away.squares() + 1e-3F;
      const Floats strength = 2 * b_ / (squares * (1.0F + unlikeness(squares)));
      sum.x += clipped(strength * away.x);
      sum.y += clipped(strength * away.y);
    }
    return {simd::sum(sum.x), simd::sum(sum.y)};
  }

  std::vector<EdgeGroup> groups_;
  Indices firstGroups_{0};  // of each cell, and the end
  std::vector<float> degrees_;
  Points places_;
  Points next_;
  Points momenta_;   // running means of the force
  Points energies_;  // and of its square
  Indices shuffled_;
  Eigen::ArrayX2f crowd_;  // the places in shuffled order, wrapping round
  uint32_t seed_;
  float a_;
  float b_;
};

/// The jitter parts identical cells, and gives a second dimension to cells that have only one.
Points startingPlaces(const DenseMatrix& components, uint32_t seed) {
  Random random(seed, Stream::kUmap);
  Points places(2, components.rows());
  for (float& value : places.reshaped()) value = 1e-2F * static_cast<float>(random.normal());
  const float deviation = components.col(0).norm() / std::sqrt(static_cast<float>(components.rows()));
  const auto axes = std::min<Eigen::Index>(2, components.cols());
  if (deviation > 0)
    places.topRows(axes) += kStartDeviation / deviation * components.leftCols(axes).transpose().array();
  return places;
}

}  // namespace

Likeness fitLikeness(double minDistance) {
  const Eigen::ArrayXd distances = Eigen::ArrayXd::LinSpaced(300, 0, 3).tail(299);
  const Eigen::ArrayXd target = (minDistance - distances).min(0).exp();
  const Eigen::ArrayXd logSquares = 2 * distances.log();
  double logA = 0;
  double b = 1;
  for (int step = 0; step < 50; ++step) {  // Gauss–Newton, at half length so that it cannot overshoot
    const Eigen::ArrayXd fitted = (1 + (logA + b * logSquares).exp()).inverse();
    const Eigen::ArrayXd inLogA = fitted * (fitted - 1);
    const Eigen::ArrayXd inB = inLogA * logSquares;
    const double shared = (inLogA * inB).sum();
    const double determinant = inLogA.square().sum() * inB.square().sum() - shared * shared;
    const double towardsA = (inLogA * (target - fitted)).sum();
    const double towardsB = (inB * (target - fitted)).sum();
    logA += (inB.square().sum() * towardsA - shared * towardsB) / determinant / 2;
    b += (inLogA.square().sum() * towardsB - shared * towardsA) / determinant / 2;
  }
  return {.a = std::exp(logA), .b = b};
}

DenseMatrix umap(const DenseMatrix& components, const UmapOptions& options, Job& job) {
  constexpr double kGraphShare = 0.3;
  const int count = std::clamp(options.neighbours, 1, static_cast<int>(components.rows()));
  const auto graph = [&] {
    const Job::Stage stage(job, 0, kGraphShare);
    return fuzzyGraph(components, nearestByDistance(components, count, options.seed, job), job);
  };
  Layout layout(graph(), startingPlaces(components, options.seed), options);
  const Job::Stage stage(job, kGraphShare, 1);
  for (int epoch = 0; epoch < kEpochs; ++epoch) {
    job.report(static_cast<double>(epoch) / kEpochs);
    layout.advance(epoch, job);
  }
  DenseMatrix picture = layout.places().transpose();
  picture.rowwise() -= picture.colwise().mean().eval();
  return picture;
}

}  // namespace celldial::embed
