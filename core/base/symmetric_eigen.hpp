#pragma once

#include <Eigen/Core>

namespace celldial {

struct SymmetricEigen {
  Eigen::VectorXd values;  // falling
  Eigen::MatrixXd vectors;
};

/// Eigen's solver is slow to compile and large, so it is instantiated here alone.
SymmetricEigen symmetricEigen(const Eigen::MatrixXd& matrix);

}  // namespace celldial
