// Rcpp's generated exports include this first. As a system header, it keeps the compiler quiet
// about the libraries' own code.
#pragma once
#pragma GCC system_header

#include <RcppEigen.h>
