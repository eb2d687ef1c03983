# Lints all R code, and checks the package's own with codetools. Run it from the top of the checkout,
# after tools/test.R has installed the package.

.libPaths(c(".rlib", .libPaths()))
files <- list.files(c("R", "tests", "tools", "inst", "vignettes"), "[.](R|Rmd)$", full.names = TRUE, recursive = TRUE)
files <- setdiff(files, "R/RcppExports.R")

# lintr resolves names in the installed namespace and then here, so it needs what the scripts source.
library(exchnet)
library(testthat)
helpers <- new.env(parent = asNamespace("exchnet"))
invisible(source_test_helpers("tests/testthat", helpers))
invisible(list2env(as.list(helpers), globalenv()))

lints <- parallel::mclapply(files, lintr::lint, mc.cores = if (.Platform$OS.type == "unix") 2 else 1)
for (found in Filter(length, lints)) print(found)

problems <- character()
codetools::checkUsageEnv(
  asNamespace("exchnet"),
  report = function(problem) problems <<- c(problems, problem),
  suppressLocalUnused = TRUE, suppressPartialMatchArgs = FALSE
)
cat(problems, sep = "")
cat(sum(lengths(lints)), "lints in", length(files), "files;", length(problems), "codetools problems\n")
quit(status = as.integer(sum(lengths(lints)) + length(problems) > 0))
