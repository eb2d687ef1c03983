vertices <- '*Vertices 3 / 1 "a b" / 2 "c" / 3 d / '
pajek <- function(text, ...) expect_read(paste0(vertices, text), ..., extension = ".net")
graphml <- function(edges) {
  paste0(
    '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">',
    '<key id="w" for="edge" attr.name="weight"><default>2</default></key>',
    '<graph edgedefault="directed"><node id="a&amp;b"/><node id="&#233;"/><node id="c"/>',
    edges, "</graph></graphml>"
  )
}
mixed <- graphml(paste(
  '<edge source="c" target="a&amp;b" directed="false"/>',
  '<edge source="c" target="&#233;"><data key="w">-9</data></edge>'
))
gml <- paste(
  'graph [ directed 1 node [ id 5 label "a&amp;&eacute;" graphics [ id 9 ] ]',
  'node [ id 2 label "[c]" ] edge [ source 5 target 2 value 3 ] ]'
)

test_that("Pajek's arcs, edges, lists, matrices and projects are read", {
  pajek("*Arcs / 1 2 / 2 1 / 3 1 / *Edges", c(3, 3, 3, 3))
  pajek("*Edges / 2 3 / *Arcs / 1 2", c(3, 3, 3, 3))
  pajek("*Arcs / 1 2 / 2 3 4 c Blue / 3 1 c Red", c(3, 3, 3, 6))
  pajek("*arcslist / 1 2 3 / % note / *edgeslist / 2 3", c(3, 3, 4, 4))
  pajek("*Matrix / 0 2 0 / 0 0 9 / 1 0 0", c(3, 3, 2, 3), na = 9)
  pajek("*Arcs / 1 2 / *Partition level / *Vertices 3 / 1 / 2 / 2", c(3, 3, 1, 1))
  expect_read("*Network pond / *Vertices 3 1 / *Matrix / 4 5", c(1, 2, 2, 9), extension = ".paj")
  pajek("*Arcs / 1 4", NULL, ask = "no node")
  pajek("*Arcs :1 / 1 2 / *Arcs :2 / 2 3", NULL, ask = "one relation")
  pajek(paste0("*Arcs / 1 2 / *Network b / ", vertices), NULL, ask = "one network")
})

test_that("GraphML and GML keep directions, defaults, entities and encodings", {
  skip_if_not_installed("xml2")
  x <- read_quietly(text_file(mixed, extension = ".graphml"), na = -9)
  expect_equal(rownames(x), c("a&b", "\u00e9", "c"))
  expect_equal(unname(as.matrix(x)), rbind(c(0, 0, 2), 0, c(2, NA, 0)))
  latin <- paste0('<?xml version="1.0" encoding="ISO-8859-1"?>', sub("&#233;", "\u00e9", mixed))
  file <- withr::local_tempfile(fileext = ".graphml")
  writeBin(iconv(latin, "UTF-8", "latin1", toRaw = TRUE)[[1]], file)
  expect_identical(read_quietly(file, na = -9), x)
  expect_read(graphml("<hyperedge/>"), NULL, ask = "hyperedge", extension = ".graphml")
  x <- read_quietly(text_file(gml, extension = ".gml"))
  expect_equal(rownames(x), c("a&\u00e9", "[c]"))
  expect_equal(c(as.matrix(x)), c(0, 0, 3, 0))
})

test_that("declared counts must hold, and other formats are refused by name", {
  top <- "%%MatrixMarket matrix coordinate integer general"
  expect_read(paste(top, "/ 2 3 3 / 1 1 4 / 1 2 -9 / 2 3 1"), c(2, 3, 2, 5), na = -9)
  expect_read(paste(top, "/ 2 3 2 / 1 1 4 / 1 2 9 / 2 3 1"), NULL, ask = "declares 2")
  expect_read("% bip unweighted / % 5 3 3 / 1 1 / 2 3", NULL, ask = "declares 5")
  expect_read("DL / N=3 / DATA: / 0 1 0 / 0 0 1 / 1 1 0", NULL, ask = "UCINET")
  expect_read("x", NULL, ask = "readRDS", extension = ".rds")
  expect_read("*Vertices 2 1 / *Arcs / 1 2 3 / 2 1 3", NULL, ask = "both ways")
})

test_that("a damaged graph file gives a network or an error of the package", {
  skip_if_not_installed("xml2")
  set.seed(22)
  samples <- c(
    .graphml = mixed, .gml = gml,
    .net = gsub(" / ", "\n", paste0(vertices, "*Arcs / 1 2 4 / *Edgeslist / 2 3 1"))
  )
  for (extension in rep(names(samples), 25)) {
    signs <- strsplit(samples[[extension]], "")[[1]]
    signs[sample(length(signs), 2)] <- sample(c(signs, ""), 2)
    file <- text_file(paste(signs, collapse = ""), extension = extension)
    expect_no_warning(tryCatch(read_quietly(file), exchnet_error = identity))
  }
})
