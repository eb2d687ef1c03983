# Runs the tests, after installing what is missing. Usage: Rscript tools/test.R [file name pattern]

script <- sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE)[1])
root <- dirname(dirname(normalizePath(gsub("~+~", " ", script, fixed = TRUE))))
source(file.path(root, "tools", "setup.R"))
install_checkout(root, c("testthat", "withr"))

Sys.setenv(NOT_CRAN = "true")
results <- as.data.frame(testthat::test_dir(
  file.path(root, "tests", "testthat"),
  filter = if (length(commandArgs(TRUE)) > 0) commandArgs(TRUE)[1],
  package = "exchnet", load_package = "installed", reporter = "check", stop_on_failure = FALSE
))
failed <- sum(results$failed) + sum(results$error)
cat(sum(results$passed), "passed,", failed, "failed,", sum(results$skipped), "skipped\n")
quit(status = as.integer(failed > 0 || sum(results$passed) == 0))
