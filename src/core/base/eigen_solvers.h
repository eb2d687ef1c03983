// Eigen's solvers of general systems, which are slow to compile and seldom needed.
#pragma once

#include "core/base/eigen.h"

#pragma GCC system_header

#include <Eigen/IterativeLinearSolvers>
#include <Eigen/LU>
