// Eigen's solvers of general systems, which are slow to compile and seldom needed.
#pragma once

#include <Eigen/IterativeLinearSolvers>
#include <Eigen/LU>
