#' Merge, keep or ask about names that differ only in case, spaces or punctuation
#' @param draft (list) The draft.
#' @param options (list) From `network_options()`.
#' @param sites (integer or NULL) Each pair's site. Spellings that share no site get only a message.
#' @noRd
settle_similar <- function(draft, options, sites = NULL) {
  one_mode <- any(options$type != "bipartite", identical(draft$names[[1]], draft$names[[2]]))
  for (sides in if (!identical(options$similar, "keep")) if (one_mode) list(1:2) else 1:2) {
    names <- unique(unlist(draft$names[setdiff(sides, which(draft$numbered %||% FALSE))]))
    names <- grep("[A-Za-z\\x80-\\xff]", names, value = TRUE, perl = TRUE, useBytes = TRUE)
    # Between digits, a mark keeps "sp. 1-2" apart from "sp. 12".
    key <- gsub("(?<!\\d)[\\p{P} ]+|[\\p{P} ]+(?!\\d)", "", fold_case(names), perl = TRUE)
    alike <- which(key %in% setdiff(key[duplicated(key)], ""))
    if (length(alike) == 0) next
    names <- names[alike][order(match(key[alike], key))]
    key <- key[alike][order(match(key[alike], key))]
    found <- paste(list_names(names), "differ only in case, spaces or punctuation")
    used <- unlist(lapply(sides, function(k) match(draft$names[[k]], names)[draft$pairs[[k]]]))
    if (is.null(options$similar)) {
      seen <- !is.na(used)
      met <- unique(data.frame(site = rep_len(sites %||% 1, length(used))[seen], name = used[seen]))
      if (all(isTRUE(draft$listed), anyDuplicated(paste(met$site, key[met$name])) > 0)) {
        abort_ambiguous(c("{found}.", i = "Set {.arg similar} to {.val merge} or {.val keep}."))
      }
      inform("{found}, and were kept apart; see {.arg similar}.")
      next
    }
    inform("{found}, and were merged.")
    # The spelling that is used most often wins.
    best <- order(-tabulate(used, length(names)))
    for (side in sides[lengths(draft$names[sides]) > 0]) {
      own <- draft$names[[side]]
      own[own %in% names] <- names[best][match(key, key[best])][stats::na.omit(match(own, names))]
      draft <- move_nodes(draft, side, match(own, unique(own)), unique(own))
    }
  }
  draft
}
