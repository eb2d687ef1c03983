# Installs this checkout, and whatever it needs that is missing, into the folder .rlib inside it.
# The user's own libraries are read but never changed.

#' Names and least versions of the packages that some fields of DESCRIPTION ask for
#' @param root (string) The checkout.
#' @param fields (character) The fields.
requirements <- function(root, fields) {
  text <- stats::na.omit(c(read.dcf(file.path(root, "DESCRIPTION"), fields)))
  entries <- trimws(unlist(strsplit(text, ",")))
  least <- ifelse(grepl(">=", entries), gsub(".*>=|[ )]", "", entries), "0.0")
  stats::setNames(least, sub("\\s*[(].*", "", entries))
}

#' @param wanted (named character) Packages and their least versions.
lacking <- function(wanted) {
  present <- mapply(function(package, least) {
    nzchar(system.file(package = package)) && utils::packageVersion(package) >= least
  }, names(wanted), wanted)
  unique(names(wanted)[!present])
}

#' @param root (string) The checkout.
#' @param suggested (character) Which of the suggested packages are needed too.
install_checkout <- function(root, suggested = character()) {
  library <- file.path(root, ".rlib")
  dir.create(library, showWarnings = FALSE)
  .libPaths(c(library, .libPaths()))
  Sys.setenv(R_LIBS = paste(.libPaths(), collapse = .Platform$path.sep))
  cores <- max(1, parallel::detectCores(), na.rm = TRUE)
  if (!nzchar(Sys.getenv("MAKEFLAGS"))) Sys.setenv(MAKEFLAGS = paste0("-j", min(cores, 8)))

  wanted <- requirements(root, c("Imports", "LinkingTo"))
  wanted <- c(wanted, requirements(root, "Suggests")[suggested])
  if (length(lacking(wanted)) > 0) {
    message("Installing into ", library, ": ", toString(lacking(wanted)))
    if (identical(unname(getOption("repos")["CRAN"]), "@CRAN@")) utils::chooseCRANmirror(ind = 1)
    if ("RcppParallel" %in% lacking(wanted) && .Platform$pkgType == "source" &&
      !nzchar(Sys.which("cmake"))) {
      stop("RcppParallel needs the program CMake to compile. Install that, and run this again.")
    }
    # fs, which testthat needs, would otherwise ask for a system library.
    Sys.setenv(USE_BUNDLED_LIBUV = "1")
    utils::install.packages(lacking(wanted), library)
    if (length(lacking(wanted)) > 0) stop("Could not install ", toString(lacking(wanted)), ".")
  }

  message("Installing exchnet. The first time, compiling takes a few minutes.")
  log <- tempfile()
  arguments <- c("CMD", "INSTALL", paste0("--library=", shQuote(library)), shQuote(root))
  if (system2(file.path(R.home("bin"), "R"), arguments, stdout = log, stderr = log) != 0) {
    writeLines(readLines(log))
    stop("exchnet did not install.")
  }
}
