// The best parameters of networks that share their means, where those have no closed form.
#pragma once

#include <functional>

#include "core/sbm/model/likelihood.h"
#include "core/sbm/model/problem.h"

namespace exchnet::sbm {

// One Newton step in the log of the dispersion, from differences. `evaluate` gives the value at
// `dispersion`, which is `current` at first. Returns the new value.
double step_dispersion(const family::ValueModel& values, const Nuisance& first, double& dispersion,
                       double current, const std::function<double()>& evaluate);

class LevelModel {
 public:
  // `networks` are those of the tie, in its order; the caller keeps them. `start` gives the effects
  // and the densities, if it has any, and the dispersion.
  LevelModel(const Problem& problem, const Tie& tie, std::vector<LevelLikelihood*> networks,
             const Blocks& blocks, const Parameters& start);

  const Parameters& parameters() const { return parameters_; }

  // Improves the parameters, by one step or until they settle. Returns the expected log-likelihood.
  double maximise(bool fully);

 private:
  void set_parameters(Parameters parameters);
  void start_levels();
  double evaluate() const;
  double find_step(Parameters& step, double& current) const;
  double step_levels(double* gain);

  const Tie& tie_;
  std::vector<LevelLikelihood*> networks_;
  Blocks blocks_;
  std::vector<double> held_;  // as Dyads::held
  Parameters parameters_;
  int single_steps_ = 0;
};

}  // namespace exchnet::sbm
