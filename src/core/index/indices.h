// The indices of a web and of its nodes, by name. An unknown name throws.
#pragma once

#include <string>
#include <vector>

#include "core/base/executor.h"
#include "core/index/modules.h"
#include "core/index/survey.h"

namespace exchnet::index {

// A value for each index.
Statistic web_indices(const std::vector<std::string>& names, const ModuleSearch& search,
                      Executor& executor);

// For each index, a value for each row of the survey and then each column; in a one-mode
// survey, for each node once.
Statistic node_indices(const std::vector<std::string>& names, const ModuleSearch& search,
                       Executor& executor);

// For each of those nodes: 1 if it is in the module that took over most of the weight
// of its module in `modules`, and 0 if it is in another.
Statistic module_agreement(const Modules& modules, Executor& executor);

}  // namespace exchnet::index
