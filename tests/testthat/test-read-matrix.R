test_that("lines of a matrix that are no nodes are left out, or asked about", {
  asked <- function(text, shape, name) {
    expect_read(text, shape, ask = name[1], advice = list(margins = name))
  }
  asked(",Ap,Bo,Mu / All,5,6,9 / Fl,4,2,0 / He,1,0,7 / Ro,0,4,2", c(3, 3, 6, 20), "All")
  asked(
    ",Ap,Bo,Mu,Mean,Degree / Fl,4,2,0,2,2 / He,2,0,7,3,2 / Ro,0,3,0,1,1 / Vi,1,1,1,1,3",
    c(4, 3, 8, 21), c("Mean", "Degree")
  )
  asked(
    ",Open,Ap,Bo,Mu / Fl,2200,4,0,0 / He,570,0,0,7 / Ro,91,0,3,0 / Vi,14000,1,1,0 / Li,380,0,2,0",
    c(5, 3, 6, 18), "Open"
  )
  asked(
    "OTU,R1,R2,taxonomy / o1,0,5,k__Fi / o2,7,1,k__Fa / o3,1,1,k__Fa", c(3, 2, 5, 15), "taxonomy"
  )
  expect_read(
    "Art,Familie,Ap,Bo / o1,Rosa,0,5 / o2,Faba,7,1 / o3,Faba,1,1", c(3, 2, 5, 15),
    ask = "`margins`", advice = list(margins = "Familie")
  )
  expect_read(
    ",Ap,Bo,Mu / Fl,4,2,0 / He,1,0,7 / ,,, / Dry weather only,,,", c(2, 3, 4, 14), blank = 0
  )
})

test_that("numbers as names are asked about", {
  for (corner in c("code", "Nummer")) {
    expect_read(
      paste0(corner, ",Ap,Bo,Mu / 412,4,2,0 / 107,1,0,7 / 835,0,4,2 / 260,1,0,0 / 333,0,0,1"),
      c(5, 3, 8, 22),
      ask = corner, advice = list(label_columns = 1)
    )
  }
  expect_read(
    "Genus,0,10,20,50 / Fl,4,2,0,1 / He,1,0,7,0", c(2, 4, 5, 15),
    ask = "header_rows", advice = list(header_rows = 1)
  )
})

test_that("two tables in one sheet are refused", {
  expect_read("North,Ap,Bo / Fl,1,0 / He,2,1 / ,, / South,Ap,Mu / Fl,0,3", NULL, ask = "tables")
  expect_read("Nord,Ap,Bo / Fl,1,0 / He,2,1 / Sud,Ap,Mu / Ro,0,3", NULL, ask = "tables")
  expect_read("Nord,Ap,Bo,,Sud,Mu / Fl,1,0,,Ro,2 / He,2,1,,Vi,0", NULL, ask = "tables")
})

test_that("marks and codes get their values from `codes`", {
  settled <- function(text, shape, codes, ask = "`codes`") {
    expect_read(text, shape, ask = ask, advice = list(codes = codes))
  }
  settled(",Ap,Bo,Mu / Fl,x,x, / He,x,,x", c(2, 3, 4, 4), c(x = 1))
  settled("Art,Ap,Bo,Mu / Fl,ja,ja,nein / He,ja,nein,ja", c(2, 3, 4, 4), c(ja = 1, nein = 0))
  settled(",Ap,Bo,Mu / Fl,-,2,- / He,1,-,7", c(2, 3, 3, 10), c("-" = 0))
  for (code in c("-999", "-1", "9999")) {
    text <- paste0(",Ap,Bo,Mu / Fl,4,2,0 / He,1,", code, ",7 / Ro,0,4,2")
    settled(text, c(3, 3, 6, 20), stats::setNames(NA, code), code)
    settled(text, c(3, 3, 7, 20 + as.numeric(code)), stats::setNames(as.numeric(code), code), code)
  }
  expect_read(",Ap,Bo,Mu / Fl,1,-1,0 / He,1,0,-1", c(2, 3, 4, 0))
  counts <- data.frame(
    plant = c("Fl", "He", "Ro"), Ap = c(" 3", " 0", "12"), Bo = c("0", "2", "15")
  )
  expect_equal(shape_of(as_network(counts)), c(3, 2, 4, 32))
})

test_that("sides that share names are one mode, whatever the shape", {
  prey <- ",Grazus,Piscus / Algus,1,0 / Grazus,0,1 / Piscus,0,0"
  expect_read(prey, c(3, 3, 2, 2), ask = "`type`", advice = list(type = "directed"))
  y <- matrix(c(2, 0, 0, 1, 5, 0), 2, dimnames = list(c("a b", "c"), c("c", "d", "a.b")))
  expect_error(as_network(y), "`type`", class = "exchnet_error_ambiguous")
  padded <- as.matrix(suppressMessages(as_network(y, type = "directed")))
  expect_equal(padded, rbind("a b" = c("a b" = 0, c = 2, d = 0), c = c(0, 0, 1), d = 0))
})

test_that("a random untidy file gives its clean network, or an error of the package", {
  set.seed(21)
  read <- 0
  for (round in 1:80) {
    y <- matrix(
      stats::rnbinom(80, 1, mu = 4) + 0, 10, dimnames = list(paste0("P", 0:9), paste0("A", 1:8))
    )
    cells <- y
    extra <- sample(4, 1)
    line <- list(NULL, rowSums(y), round(rowMeans(y), 2), rowSums(y > 0))[[extra]]
    if (extra > 1) cells <- cbind(y, Zz = line)[, append(1:8, 9, sample(0:8, 1))]
    if (stats::runif(1) < 0.3) cells <- rbind(cells, Qq = colSums(cells))
    if (stats::runif(1) < 0.2) cells[cells == 0] <- sample(c("", "-"), 1)
    cells <- if (stats::runif(1) < 0.5) {
      rbind(c("", colnames(cells)), cbind(rownames(cells), cells))
    } else {
      from <- rep(rownames(cells), each = ncol(cells))
      if (stats::runif(1) < 0.2) from[duplicated(from)] <- ""
      rbind(c("Kasvi", "Laji", "Maara"), cbind(from, colnames(cells), c(t(cells))))
    }
    lines <- apply(cells, 1, paste, collapse = sample(c(",", ";", "\t"), 1))
    lines <- c(if (stats::runif(1) < 0.3) "Niitty", lines, if (stats::runif(1) < 0.3) c("", "Huom"))
    x <- tryCatch(read_lines_as_matrix(lines), exchnet_error = function(error) NULL)
    if (!is.null(x)) expect_equal(x, y, info = paste(lines, collapse = "\n"))
    read <- read + !is.null(x)
  }
  expect_gt(read, 40)
})
