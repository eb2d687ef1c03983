# A formula or a function carries the whole environment in which it was written into a saved file,
# and none of the global one to a worker. These find what it really uses.

#' Whether a value is a formula or a function that a user wrote
#' @param x (any) The value.
#' @noRd
is_user_code <- function(x) {
  (is.function(x) || inherits(x, "formula")) && !is.null(environment(x)) &&
    !isNamespace(environment(x))
}

#' The environment that defines each name that some code takes from outside; base R's are left out
#' @param code (formula or function) The code.
#' @param except (character) Names that are given values when it is run.
#' @noRd
outside_names <- function(code, except = character()) {
  used <- if (is.function(code)) globals::findGlobals(code) else all.names(code)
  used <- setdiff(used, c(except, "..."))
  homes <- lapply(stats::setNames(nm = used), function(name) {
    home <- environment(code)
    while (!identical(home, emptyenv()) && !exists(name, home, inherits = FALSE)) {
      home <- parent.env(home)
    }
    home
  })
  Filter(function(home) !environmentName(home) %in% c("base", "R_EmptyEnv"), homes)
}

#' A copy of a formula or a function whose environment holds only what it uses
#' @param code (any) The code, or a list that may hold some. Anything else is returned as it is.
#' @inheritParams outside_names
#' @param copies (hashtab) The code copied so far, so that functions may call one another.
#' @noRd
self_contained <- function(code, except = character(), copies = utils::hashtab()) {
  if (rlang::is_bare_list(code)) {
    code[] <- lapply(code, self_contained, copies = copies)
  }
  if (!is_user_code(code) || isS4(code)) {
    return(code)
  }
  if (is.null(copies[[code]])) {
    # A function's source reference holds the whole file that it was read from.
    copy <- if (is.function(code)) utils::removeSource(code) else code
    environment(copy) <- own <- new.env(parent = globalenv())
    copies[[code]] <- copy
    homes <- outside_names(code, except)
    for (name in names(homes)) {
      own[[name]] <- self_contained(outside_value(name, homes[[name]]), copies = copies)
    }
  }
  copies[[code]]
}

#' The value of a name; NULL if it is an argument that was not given
#' @param name (string) The name.
#' @param home (environment) Where it is defined.
#' @noRd
outside_value <- function(name, home) {
  if (!rlang::is_missing(mget(name, home)[[1L]])) home[[name]]
}

#' The `globals` and the attached `packages` that some code uses, itself or through other code
#' @param code (any) A formula or a function, or a list that may hold some.
#' @noRd
global_needs <- function(code) {
  needs <- list(globals = list(), packages = character())
  seen <- utils::hashtab()
  visit <- function(x) {
    if (is.list(x)) lapply(unclass(x), visit)
    if (!is_user_code(x) || !is.null(seen[[x]])) {
      return()
    }
    utils::sethash(seen, x, TRUE)
    homes <- outside_names(x)
    for (name in names(homes)) {
      place <- environmentName(homes[[name]])
      if (startsWith(place, "package:")) {
        needs$packages <<- union(needs$packages, sub("package:", "", place))
      } else {
        value <- outside_value(name, homes[[name]])
        # The environments of a function's callers travel with it; those on the search path do not.
        if (place %in% c("R_GlobalEnv", search())) needs$globals[name] <<- list(value)
        visit(value)
      }
    }
  }
  visit(code)
  needs
}
