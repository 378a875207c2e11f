#pragma once

#include <memory>

#include "gp/posterior.hpp"
#include "gp/search.hpp"

namespace celldial::gp {

struct VariationalOptions {
  int starts;
  int lengthScales;  // the searches take turns at the model's length scale and its doublings, this many in all
  uint32_t seed;
};

/// Several searches for the variational optimum, whose posteriors are pooled in equal parts. On real data the bound is
/// a poor guide to which has the right order, and where they disagree the intervals should show it.
/// `model` must outlive the fit.
class VariationalFit {
 public:
  VariationalFit(const Model& model, const VariationalOptions& options, Job& job);
  VariationalFit(const VariationalFit&) = delete;
  VariationalFit& operator=(const VariationalFit&) = delete;

  /// Does a few rounds, and returns false once there are none left to do.
  bool advance(Job& job);

  /// Where the searches have the cells now; NaN for those that they do not use.
  [[nodiscard]] std::vector<float> meanTimes() const;

  /// Places every cell by curves that it did not help to make.
  [[nodiscard]] Posterior posterior(Job& job) const;

 private:
  [[nodiscard]] Eigen::ArrayXd powersAt(int search, int round) const;

  const Model* model_;
  uint32_t seed_;
  Grid grid_;
  std::vector<CellBlock> blocks_;
  std::vector<std::unique_ptr<Search>> searches_;
  Indices unsettled_;
  int round_ = 0;
};

}  // namespace celldial::gp
