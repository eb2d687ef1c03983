#' Real networks to try
#'
#' Reads one of the files in the package's `extdata` folder. The five webs count the visits of
#' insects (columns) to plants (rows).
#'
#' | Name | Network | Source |
#' |---|---|---|
#' | `Safariland` | 9 x 27, Argentina | Vázquez and Simberloff (2003) |
#' | `small1976` | 13 x 34, Canada | Small (1976) |
#' | `memmott1999` | 25 x 79, England | Memmott (1999) |
#' | `junker2013` | 56 x 257, Germany | Junker and others (2013) |
#' | `kato1990` | 93 x 679, Japan | Kato and others (1990) |
#' | `french_blogs` | 196 political blogs, with `party` | Observatoire Présidentielle (2006) |
#'
#' The webs come from the package bipartite, and the blogs from missSBM. Full credits and licences
#' are in `system.file("extdata", "CREDITS.md", package = "exchnet")`.
#'
#' @param name (string) One of the names above.
#' @return A network.
#' @family networks
#' @examples
#' example_network("memmott1999")
#' table(example_network("french_blogs")$nodes$rows$party)
#' @export
example_network <- function(name = "memmott1999") {
  check_choice(
    name, c("Safariland", "small1976", "memmott1999", "junker2013", "kato1990", "french_blogs")
  )
  path <- function(name) system.file("extdata", paste0(name, ".csv"), package = "exchnet")
  suppressMessages(if (name == "french_blogs") {
    nodes <- utils::read.csv(path("french_blogs_nodes"), encoding = "UTF-8")
    read_network(path(name), type = "undirected", nodes = nodes)
  } else {
    read_network(path(name))
  })
}
