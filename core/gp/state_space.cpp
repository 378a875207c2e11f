#include "gp/likelihood.hpp"

namespace celldial::gp {
namespace {

/// Two genes at once.
using Pair = double __attribute__((vector_size(16)));

double sum(Pair pair) { return pair[0] + pair[1]; }

/// The belief about a curve's value and slope. Its covariance is held as D = I − P, the variance explained so far in
/// units of ψ, because a step of any length then needs no noise term: D becomes A D Aᵀ.
struct State {
  Pair value{};
  Pair slope{};
  Pair d00{};
  Pair d01{};
  Pair d11{};
};

/// A = e^(−z) [[1 + z, z], [−z, 1 − z]] across a scaled gap z.
struct Transition {
  double a;
  double b;
  double d;

  explicit Transition(double z) : a(std::exp(-z)), b(a * z), d(a - b) { a += b; }

  [[nodiscard]] State apply(const State& s) const {
    return {.value = a * s.value + b * s.slope,
            .slope = d * s.slope - b * s.value,
            .d00 = a * a * s.d00 + 2 * a * b * s.d01 + b * b * s.d11,
            .d01 = (a * d - b * b) * s.d01 + b * d * s.d11 - a * b * s.d00,
            .d11 = b * b * s.d00 - 2 * b * d * s.d01 + d * d * s.d11};
  }

  /// The transpose of `apply`, which carries gradients backwards.
  [[nodiscard]] State pullBack(const State& g) const {
    return {.value = a * g.value - b * g.slope,
            .slope = b * g.value + d * g.slope,
            .d00 = a * a * g.d00 - a * b * g.d01 + b * b * g.d11,
            .d01 = 2 * a * b * g.d00 + (a * d - b * b) * g.d01 - 2 * b * d * g.d11,
            .d11 = b * b * g.d00 + b * d * g.d01 + d * d * g.d11};
  }
};

/// What the forward pass leaves for the reverse pass at one cell.
struct Step {
  State predicted;
  Pair precision;  // of the innovation, in units of 1/ψ
  Pair weighted;   // the innovation times its precision
};

struct GenePair {
  Pair noiseRatio;  // ω/ψ
  Pair perSignal;   // 1/ψ
  Pair used;        // 0 in the lane that pads an odd number of genes
  State state;
  Pair squares{};
  Pair variances{};  // a running product, so that few logarithms are taken
  Pair noiseRatioGradient{};
};

class StateSpace final : public Likelihood {
 public:
  StateSpace(const DenseMatrix& centred, const Kernel& kernel)
      : cells_(static_cast<int>(centred.rows())),
        geneCount_(static_cast<int>(centred.cols())),
        rate_(kernel.rate()),
        order_(sequence(cells_)),
        genes_((geneCount_ + 1) / 2),
        values_(cells_ * genes_.size()),
        steps_(values_.size()) {
    for (int cell = 0; cell < cells_; ++cell) {
      for (int gene = 0; gene < geneCount_; ++gene)
        values_[cell * genes_.size() + gene / 2][gene % 2] = centred(cell, gene);
    }
  }

  double evaluate(const Parameters& at, Parameters& gradient) override {
    std::ranges::sort(order_, {}, [&](int cell) { return at.times[cell]; });
    transitions_.assign(1, Transition(0));
    for (int rank = 1; rank < cells_; ++rank)
      transitions_.emplace_back(rate_ * (at.times[order_[rank]] - at.times[order_[rank - 1]]));
    std::ranges::fill(genes_,
                      GenePair{.noiseRatio = {1, 1}, .perSignal = {}, .used = {}, .state = {}, .variances = {1, 1}});
    for (int gene = 0; gene < geneCount_; ++gene) {
      GenePair& pair = genes_[gene / 2];
      pair.noiseRatio[gene % 2] = std::exp(at.logNoises[gene] - at.logSignals[gene]);
      pair.perSignal[gene % 2] = std::exp(-at.logSignals[gene]);
      pair.used[gene % 2] = 1;
    }
    double logDensity =
        filter(at.sizes) - cells_ * (at.logSignals.sum() + geneCount_ * std::log(2 * std::numbers::pi)) / 2;
    reverse(gradient);
    gradient.logSignals.resize(geneCount_);
    gradient.logNoises.resize(geneCount_);
    for (int gene = 0; gene < geneCount_; ++gene) {
      const GenePair& pair = genes_[gene / 2];
      const double misfit = (pair.squares * pair.perSignal)[gene % 2];
      logDensity -= misfit / 2;
      gradient.logNoises[gene] = (pair.noiseRatioGradient * pair.noiseRatio)[gene % 2];
      gradient.logSignals[gene] = (misfit - cells_) / 2 - gradient.logNoises[gene];
    }
    return logDensity;
  }

 private:
  /// The Kalman filter. Returns −½ Σ ln(innovation variance).
  double filter(const Eigen::ArrayXd& sizes) {
    constexpr int kCellsPerLogarithm = 24;
    double logVariances = 0;
    Step* step = steps_.data();
    for (int rank = 0; rank < cells_; ++rank) {
      const Transition transition = transitions_[rank];
      const Pair* value = &values_[order_[rank] * genes_.size()];
      const double size = sizes[order_[rank]];
      for (GenePair& gene : genes_) {
        const State s = transition.apply(gene.state);
        const Pair p00 = 1 - s.d00;
        const Pair variance = p00 + gene.noiseRatio;
        const Pair precision = 1 / variance;
        const Pair innovation = *value++ - size - s.value;
        const Pair weighted = innovation * precision;
        *step++ = {.predicted = s, .precision = precision, .weighted = weighted};
        gene.squares += innovation * weighted;
        gene.variances *= variance;
        gene.state = {.value = s.value + p00 * weighted,
                      .slope = s.slope - s.d01 * weighted,
                      .d00 = s.d00 + p00 * p00 * precision,
                      .d01 = s.d01 - p00 * s.d01 * precision,
                      .d11 = s.d11 + s.d01 * s.d01 * precision};
      }
      if ((rank + 1) % kCellsPerLogarithm != 0 && rank + 1 < cells_) continue;
      for (GenePair& gene : genes_) {
        logVariances += sum(gene.used * Pair{std::log(gene.variances[0]), std::log(gene.variances[1])});
        gene.variances = Pair{1, 1};
      }
    }
    return -logVariances / 2;
  }

  /// Back through the filter, with each gene's `state` now holding the gradient in it.
  void reverse(Parameters& gradient) {
    gradient.times.setZero(cells_);
    gradient.sizes.resize(cells_);
    for (GenePair& gene : genes_) gene.state = {};
    for (int rank = cells_ - 1; rank >= 0; --rank) {
      const Transition transition = transitions_[rank];
      const Step* step = &steps_[rank * genes_.size()];
      Pair gapGradient{};
      Pair sizeGradient{};
      for (GenePair& gene : genes_) {
        const auto& [s, precision, weighted] = *step++;
        State g = gene.state;
        const Pair gain0 = (1 - s.d00) * precision;
        const Pair gain1 = -s.d01 * precision;
        const Pair throughMean = g.value * gain0 + g.slope * gain1;
        const Pair byInnovation = throughMean - weighted * gene.perSignal;
        const Pair byVariance = weighted * (0.5 * weighted * gene.perSignal - throughMean) -
                                0.5 * precision * gene.used - (g.d00 * gain0 + g.d01 * gain1) * gain0 -
                                g.d11 * gain1 * gain1;
        const Pair byP00 = g.value * weighted + 2 * g.d00 * gain0 + g.d01 * gain1 + byVariance;
        const Pair byP01 = g.slope * weighted + g.d01 * gain0 + 2 * g.d11 * gain1;
        g.value -= byInnovation;
        g.d00 -= byP00;
        g.d01 -= byP01;
        gene.noiseRatioGradient += byVariance;
        sizeGradient -= byInnovation;
        // A wider gap moves the predicted state along the drift F = [[0, 1], [−1, −2]].
        gapGradient += g.value * s.slope - g.slope * (s.value + 2 * s.slope) + 2 * g.d00 * s.d01 +
                       g.d01 * (s.d11 - s.d00 - 2 * s.d01) - g.d11 * (2 * s.d01 + 4 * s.d11);
        gene.state = transition.pullBack(g);
      }
      gradient.sizes[order_[rank]] = sum(sizeGradient);
      gradient.times[order_[rank]] += rate_ * sum(gapGradient);
      if (rank > 0) gradient.times[order_[rank - 1]] -= rate_ * sum(gapGradient);
    }
  }

  int cells_;
  int geneCount_;
  double rate_;
  Indices order_;
  std::vector<GenePair> genes_;
  std::vector<Pair> values_;  // cell by cell
  std::vector<Step> steps_;   // rank by rank
  std::vector<Transition> transitions_;
};

}  // namespace

std::unique_ptr<Likelihood> stateSpaceLikelihood(const DenseMatrix& centred, const Kernel& kernel) {
  return std::make_unique<StateSpace>(centred, kernel);
}

}  // namespace celldial::gp
