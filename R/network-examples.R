#' Real networks to try
#'
#' Reads one of the files in the package's `extdata` folder. The first seven count the visits of
#' animals (columns) to plants (rows). In the food webs a link runs from the prey to its consumer.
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
#' | `tuesday_lake` | A lake's food web of 50 species, USA | Jonsson, Cohen and Carpenter (2005) |
#' | `layer2010` | The food webs of 10 streams, with `pH` | Layer and others (2010) |
#'
#' `gibson2006` comes from the package econullnetr, the other visits from bipartite, the blogs from
#' missSBM and the food webs from cheddar. Full credits and licences are in
#' `system.file("extdata", "CREDITS.md", package = "exchnet")`.
#'
#' @param name (string) One of the names above.
#' @return A network; for `vazquez2003` and `layer2010`, a list of them.
#' @family networks
#' @examples
#' example_network("memmott1999")
#' network_table(example_network("vazquez2003"))
#' table(example_network("french_blogs")$nodes$rows$party)
#' @export
example_network <- function(name = "memmott1999") {
  check_choice(name, c(
    "Safariland", "small1976", "memmott1999", "junker2013", "kato1990", "gibson2006", "vazquez2003",
    "french_blogs", "tuesday_lake", "layer2010"
  ))
  path <- function(name) system.file("extdata", paste0(name, ".csv"), package = "exchnet")
  suppressMessages(switch(name,
    gibson2006 = read_network(path(name), from = "plant", to = "insect", samples = "occasion"),
    vazquez2003 = read_network(path(name), from = "plant", to = "visitor", by = "site"),
    french_blogs = read_network(path(name),
      type = "undirected", nodes = utils::read.csv(path("french_blogs_nodes"), encoding = "UTF-8")
    ),
    tuesday_lake = read_network(path(name), from = "prey", to = "consumer", type = "directed"),
    layer2010 = read_network(path(name),
      from = "prey", to = "consumer", by = "stream", type = "directed"
    ),
    read_network(path(name))
  ))
}
