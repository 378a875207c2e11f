#include "gp/roughness.hpp"

#include "base/random.hpp"

namespace celldial::gp {
namespace {

constexpr int kPermutations = 499;
constexpr int kMostCells = 1500;

/// `scaled` is genes × cells.
double roughnessAlong(const Eigen::ArrayXXf& scaled, const Indices& order) {
  Eigen::ArrayXf squares = Eigen::ArrayXf::Zero(scaled.rows());
  for (size_t step = 1; step < order.size(); ++step)
    squares += (scaled.col(order[step]) - scaled.col(order[step - 1])).square();
  return (squares / static_cast<float>(order.size() - 1)).sqrt().mean();
}

}  // namespace

Roughness testRoughness(const DenseMatrix& heldOut, const std::vector<float>& pseudotime, const Indices& labels,
                        uint32_t seed, Job& job) {
  const Indices cells = Random(seed, Stream::kRoughness).sample(labelledCells(labels), kMostCells);
  Eigen::ArrayXXf scaled = heldOut(cells, Eigen::placeholders::all).transpose();
  scaled.colwise() -= scaled.rowwise().mean().eval();
  scaled.colwise() *= (scaled.square().rowwise().sum() / static_cast<float>(cells.size() - 1) + 1e-20F).rsqrt().eval();

  Roughness result{.observed = roughnessAlong(scaled, sortOrder(pick(pseudotime, cells)))};
  const std::vector<Indices> groups = membersOf(pick(labels, cells));
  Eigen::ArrayXd shuffled(kPermutations);
  job.forEach(kPermutations, [&](int permutation) {
    Random random(seed, Stream::kRoughness, 1 + permutation);
    Indices order;
    for (Indices group : groups) {
      random.shuffle(group);
      order.insert(order.end(), group.begin(), group.end());
    }
    shuffled[permutation] = roughnessAlong(scaled, order);
  });
  result.shuffled = shuffled.mean();
  result.p = static_cast<double>(1 + (shuffled <= result.observed).count()) / (1 + kPermutations);
  return result;
}

}  // namespace celldial::gp
