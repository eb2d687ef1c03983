// The parts of Eigen that the core uses.
#pragma once

#include <Eigen/Cholesky>
#include <Eigen/Core>
