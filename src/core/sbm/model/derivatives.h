// The derivatives of an expected log-likelihood: in the levels, in the effects, and across the two.
#pragma once

#include "core/base/eigen.h"
#include "core/base/types.h"

namespace exchnet::sbm {

struct Derivatives {
  Derivatives(Offset pairs, Offset effects)
      : slope(Eigen::VectorXd::Zero(pairs)),
        curvature(Eigen::VectorXd::Zero(pairs)),
        effect_slope(Eigen::VectorXd::Zero(effects)),
        effect_curvature(Eigen::MatrixXd::Zero(effects, effects)),
        cross(Eigen::MatrixXd::Zero(pairs, effects)) {}

  Eigen::VectorXd slope, curvature, effect_slope;
  Eigen::MatrixXd effect_curvature, cross;
};

}  // namespace exchnet::sbm
