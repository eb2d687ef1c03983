# Tries odd inputs on every export, and lists each that ends in neither a result nor an
# exchnet_error. Run it from the top of the checkout, after tools/test.R has installed the package.
# Usage: Rscript tools/sweep.R [seeds, such as 10000 or 17:17] [pattern of function names]

.libPaths(c(".rlib", .libPaths()))
library(exchnet)
helpers <- new.env(parent = asNamespace("exchnet"))
invisible(testthat::source_test_helpers("tests/testthat", helpers))

given <- commandArgs(TRUE)
ends <- as.integer(strsplit(c(given, "12000")[1], ":")[[1]])
seeds <- if (length(ends) == 1) seq_len(ends) else ends[1]:ends[2]
faults <- helpers$sweep_faults(seeds, if (length(given) > 1) given[2])

kinds <- vapply(faults, function(x) paste0(x$call, ": ", substr(x$fault, 1, 110)), "")
for (kind in sort(unique(kinds))) {
  failed <- vapply(faults[kinds == kind], `[[`, 1, "seed")
  cat(gsub("\\s+", " ", kind), " [seed ", toString(utils::head(failed, 3)), "]\n", sep = "")
}
if (length(seeds) == 1 && length(faults) == 1) utils::str(faults[[1]]$arguments, give.attr = FALSE)
cat(length(seeds) - length(faults), "passed,", length(faults), "failed\n")
quit(status = as.integer(length(faults) > 0))
