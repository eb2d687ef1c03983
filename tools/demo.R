# Runs the main jobs on a real web, after installing what is missing, and writes the plots to the
# folder demo-output. Usage: Rscript tools/demo.R [file] [argument=value ...]
# The arguments go to read_network(), as in: from=plant to=insect samples=date

script <- sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE)[1])
root <- dirname(dirname(normalizePath(gsub("~+~", " ", script, fixed = TRUE))))
source(file.path(root, "tools", "setup.R"))
install_checkout(root)
library(exchnet)
options(rlang_backtrace_on_error = "none")

given <- commandArgs(TRUE)
if (length(given) == 0) {
  visits <- system.file("extdata", "gibson2006.csv", package = "exchnet")
  given <- c(visits, "from=plant", "to=insect", "samples=occasion")
}
file <- given[1]
settings <- lapply(sub("^[^=]*=", "", given[-1]), utils::type.convert, as.is = TRUE)
names(settings) <- sub("=.*", "", given[-1])

cat("\n== ", basename(file), "\n", sep = "")
web <- do.call(read_network, c(list(file), settings))
if (!inherits(web, "exchnet_network")) stop("The demo takes one network: leave out `by`.")
dir.create("demo-output", showWarnings = FALSE)

# A job that does not apply to this network says why, and the others still run.
run_job <- function(title, job, image, height) {
  cat("\n== ", title, "\n", sep = "")
  result <- tryCatch(job(web), exchnet_error = function(error) message(conditionMessage(error)))
  if (!is.null(result)) {
    print(result)
    path <- file.path("demo-output", image)
    ggplot2::ggsave(path, plot(result), width = 8, height = height, dpi = 120)
    cat("Wrote ", path, "\n", sep = "")
  }
  !is.null(result)
}
set.seed(1)
done <- c(
  run_job("What are its indices?", network_indices, "indices.png", 7),
  run_job("How much of it was seen?", completeness, "completeness.png", 5),
  run_job("Which groups does it hold?", fit_sbm, "blocks.png", 6)
)
quit(status = as.integer(!any(done)))
