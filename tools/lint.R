# Lints the R code, and checks the package's own with codetools. Run it from the top of the
# checkout, after tools/test.R has installed the package. Usage: Rscript tools/lint.R [files]

.libPaths(c(".rlib", .libPaths()))
files <- commandArgs(TRUE)
if (length(files) == 0) {
  folders <- c("R", "tests", "tools", "inst", "vignettes")
  files <- list.files(folders, "[.](R|Rmd)$", full.names = TRUE, recursive = TRUE)
  files <- setdiff(files, "R/RcppExports.R")
}

# lintr looks names up in the package and then on the search path, where tests find theirs.
library(exchnet)
library(testthat)
helpers <- new.env(parent = asNamespace("exchnet"))
invisible(source_test_helpers("tests/testthat", helpers))
invisible(list2env(as.list(helpers), globalenv()))

# lintr does not look inside cli templates, and so takes a variable used only there for unused.
used_in_template <- function(lint) {
  name <- sub("^local variable .([[:alnum:]._]+). assigned but may not be.*", "\\1", lint$message)
  lines <- readLines(lint$filename)[-seq_len(lint$line_number)]
  rest_of_function <- paste(lines[cumsum(startsWith(lines, "}")) == 0], collapse = " ")
  name != lint$message && grepl(sprintf("\"[^\"]*[{][^}\"]*\\b%s\\b", name), rest_of_function)
}
lint_file <- function(file) Filter(Negate(used_in_template), unclass(lintr::lint(file)))
lints <- parallel::mclapply(files, lint_file, mc.cores = if (.Platform$OS.type == "unix") 2 else 1)
for (lint in unlist(lints, recursive = FALSE)) {
  cat(lint$filename, ":", lint$line_number, ": ", lint$message, "\n", lint$line, "\n", sep = "")
}

# R would silently keep the later of two definitions.
sources <- c(Sys.glob("R/*.R"), Sys.glob("tests/testthat/helper-*.R"))
lines <- unlist(lapply(sources, readLines))
defined <- sub(" <- .*", "", grep("^[[:alnum:]._]+ <- ", lines, value = TRUE))
problems <- sprintf("%s is defined twice\n", defined[duplicated(defined)])
codetools::checkUsageEnv(
  asNamespace("exchnet"),
  report = function(problem) problems <<- c(problems, problem),
  suppressLocalUnused = TRUE, suppressPartialMatchArgs = FALSE
)
cat(problems, sep = "")
cat(sum(lengths(lints)), "lints in", length(files), "files;", length(problems), "from codetools\n")
quit(status = as.integer(sum(lengths(lints)) + length(problems) > 0))
