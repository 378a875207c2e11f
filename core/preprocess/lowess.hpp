#pragma once

#include <Eigen/Core>

namespace celldial::preprocess {

/// Robust local linear regression at each of the rising `x`. A window holds `span` of the total weight.
Eigen::ArrayXd weightedLowess(const Eigen::ArrayXd& x, const Eigen::ArrayXd& y, const Eigen::ArrayXd& weights,
                              double span);

}  // namespace celldial::preprocess
