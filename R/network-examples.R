#' Real networks to try
#'
#' Reads one of the files in the package's `extdata` folder. The webs count the visits of
#' animals (columns) to plants (rows).
#'
#' | Name | Network | Source |
#' |---|---|---|
#' | `Safariland` | 9 x 27, Argentina | Vázquez and Simberloff (2003) |
#' | `small1976` | 13 x 34, Canada | Small (1976) |
#' | `memmott1999` | 25 x 79, England | Memmott (1999) |
#' | `junker2013` | 56 x 257, Germany | Junker and others (2013) |
#' | `kato1990` | 93 x 679, Japan | Kato and others (1990) |
#' | `gibson2006` | 5 x 31, UK, with 11 sampling occasions | Gibson and others (2006) |
#' | `vazquez2003` | 8 sites in Argentina, with `grazed` | Vázquez and Simberloff (2003) |
#' | `french_blogs` | 196 political blogs, with `party` | Observatoire Présidentielle (2006) |
#'
#' `gibson2006` comes from the package econullnetr, the other webs from bipartite, and the blogs
#' from missSBM. Full credits and licences are in
#' `system.file("extdata", "CREDITS.md", package = "exchnet")`.
#'
#' @param name (string) One of the names above.
#' @return A network; for `vazquez2003`, a list of them.
#' @family networks
#' @examples
#' example_network("memmott1999")
#' network_table(example_network("vazquez2003"))
#' table(example_network("french_blogs")$nodes$rows$party)
#' @export
example_network <- function(name = "memmott1999") {
  check_choice(name, c(
    "Safariland", "small1976", "memmott1999", "junker2013", "kato1990", "gibson2006", "vazquez2003",
    "french_blogs"
  ))
  path <- function(name) system.file("extdata", paste0(name, ".csv"), package = "exchnet")
  suppressMessages(switch(name,
    gibson2006 = read_network(path(name), from = "plant", to = "insect", samples = "occasion"),
    vazquez2003 = read_network(path(name), from = "plant", to = "visitor", by = "site"),
    french_blogs = read_network(path(name),
      type = "undirected", nodes = utils::read.csv(path("french_blogs_nodes"), encoding = "UTF-8")
    ),
    read_network(path(name))
  ))
}
