# The tables of ?exchnet_speed that need no file of real visits, in about half an hour. Each script
# says what its peers need, and can be run alone. Usage: Rscript inst/bench/speed.R
folder <- dirname(sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE)))
runs <- list(
  "sbm-speed.R", c("sbm-speed.R", "graphtool-2e4"), "ustat-speed.R", "models-speed.R",
  "motif-speed.R", "motif-one-mode-speed.R", "site-speed.R", "read-speed.R", "all-exports.R"
)
failed <- vapply(runs, function(run) {
  cat("\n==", run, "\n")
  arguments <- c(file.path(folder, run[1]), run[-1])
  system2(file.path(R.home("bin"), "Rscript"), shQuote(arguments)) != 0
}, logical(1))
quit(status = as.integer(any(failed)))
