// RcppParallel, as a system header: version 5 uses std::iterator, which C++17 deprecates.
#pragma once
#pragma GCC system_header

#include <RcppParallel.h>
