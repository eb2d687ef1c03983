// Eigen, as a system header: g++ otherwise prints hundreds of warnings about its vector types.
#pragma once
#pragma GCC system_header

#include <Eigen/Cholesky>
#include <Eigen/Core>
