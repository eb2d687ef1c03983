# What a user reads off a saved object, where that is more than a field of it.
stored_numbers <- function(x) {
  if (inherits(x, "exchnet_network")) {
    as.matrix(x)
  } else if (inherits(x, "exchnet_estimates")) {
    list(coef(x), vcov(x))
  } else if (inherits(x, c("exchnet_sbm", "exchnet_joint_sbm"))) {
    list(block_labels(x), coef(x), predict(x))
  } else if (inherits(x, "exchnet_regression")) {
    list(coef(x), vcov(x), predict(x))
  } else if (inherits(x, "exchnet_modules")) {
    list(block_labels(x), tidy(x))
  }
}
