# S, WN, OS and ST of two bipartite matrices on the same nodes, from the definitions.
plain_turnover <- function(a, b, binary) {
  hidden <- is.na(a + b)
  a[hidden] <- b[hidden] <- 0
  size <- function(y) if (binary) y > 0 else y / sum(y)
  species <- function(y) size(c(rowSums(y), colSums(y)))
  shared <- outer(rowSums(a) * rowSums(b) > 0, colSums(a) * colSums(b) > 0, `&`)
  gap <- abs(size(a) - size(b)) / sum(size(a), size(b))
  c(sum(abs(species(a) - species(b))) / sum(species(a), species(b)), sum(gap), sum(gap[shared]),
    sum(gap[!shared]))
}

test_that("estimates are those of bipartite::betalinkr() 2.24", {
  webs <- example_network("vazquez2003")
  pinned <- list(
    list(c("Safariland", "Arroyo Goye"), c(0.36, 0.609756097561, 0.207317073171, 0.402439024390),
         c(0.477450811925, 0.719108170805, 0.569344445399, 0.149763725406)),
    list(c("Cerro Lopez", "Quetrihue NC"),
         c(0.506849315068, 0.736842105263, 0.118421052632, 0.618421052632),
         c(0.409398426129, 0.656700100537, 0.398726240265, 0.257973860272)),
    list(c("Llao Llao", "Mascardi C"),
         c(0.643835616438, 0.820512820513, 0.064102564103, 0.756410256410),
         c(0.576731982936, 0.813621386000, 0.459253080745, 0.354368305255))
  )
  for (binary in c(TRUE, FALSE)) {
    all <- turnover(webs, binary)
    for (case in pinned) {
      pair <- all[all$from %in% case[[1]] & all$to %in% case[[1]], ]
      expect_equal(pair$term, c("S", "WN", "OS", "ST"))
      expect_equal(pair$estimate, case[[3 - binary]], tolerance = 1e-10)
    }
  }
  expect_true(all(is.na(c(all$expected, all$p.value))))
  expect_output(print(all), "no test without sampling units")
})

test_that("the test is that of dealing the units in every way", {
  set.seed(1)
  records <- random_records(count = 42)
  records$date <- 1:7
  records$site <- ifelse(records$date <= 3, "hill", "shore")
  units <- unit_array(as_network(records, samples = "date"))
  for (binary in c(TRUE, FALSE)) {
    deals <- apply(utils::combn(7, 3), 2, function(first) {
      plain_turnover(rowSums(units[, , first], dims = 2), rowSums(units[, , -first], dims = 2),
                     binary)
    })
    found <- turnover(as_network(records, by = "site", samples = "date"), binary)
    expect_equal(found$estimate, deals[, 1])
    expect_equal(found$expected, rowMeans(deals))
    expect_equal(found$p.value, rowMeans(deals >= deals[, 1] - 1e-9))
  }
})

test_that("random deals follow the seed on any number of threads", {
  set.seed(2)
  records <- cbind(random_records(count = 300), plot = 1:3, day = 1:20)
  webs <- as_network(records, by = "plot", samples = "day")
  runs <- lapply(1:2, function(threads) {
    withr::local_options(exchnet.threads = threads)
    withr::with_seed(1, turnover(webs, replicates = 99))
  })
  expect_identical(runs[[1]], runs[[2]])
  expect_equal(runs[[1]]$p.value * 100, round(runs[[1]]$p.value * 100))
  expect_true(all(is.na(turnover(webs, replicates = 0)$p.value)))
})

test_that("missing dyads are left out of both webs, and weights are rates", {
  set.seed(3)
  a <- matrix(rpois(35, 0.6), 5)
  b <- matrix(rpois(35, 0.6), 5)
  a[sample(35, 6)] <- b[sample(35, 6)] <- NA
  for (binary in c(TRUE, FALSE)) {
    expect_equal(turnover(list(a, b), binary)$estimate, plain_turnover(a, b, binary))
  }
  timed <- turnover(list(as_network(a, effort = 1:5), b), binary = FALSE)
  expect_equal(timed$estimate, plain_turnover(a / 1:5, b, FALSE))
  expect_output(print(timed), "divided by their effort")
  expect_output(print(turnover(list(a, 0 * b))), "has no link")
})

test_that("only units of equal effort change places", {
  set.seed(4)
  records <- random_records()
  compare <- function(...) turnover(as_network(records, by = "site", samples = "date", ...))
  paired <- compare(effort = "minutes")
  expect_equal(paired$p.value * 16, round(paired$p.value * 16))
  expect_output(print(paired), "too few deals")
  unequal <- compare(effort = c(hill = 10, shore = 60))
  expect_equal(unequal$estimate, paired$estimate)
  expect_true(all(is.na(unequal$p.value)))
  expect_output(print(unequal), "equal effort")
  expect_output(print(compare(effort = stats::setNames(1:6, letters[1:6]))), "varies within")
})

test_that("a one-mode species is shared at either end of a link", {
  chain <- function(...) as_network(data.frame(...), type = "directed")
  webs <- list(chain(from = c("a", "b"), to = c("b", "c")), chain(from = "b", to = "a"))
  expect_equal(turnover(webs)$estimate, c(1 / 5, 1, 2 / 3, 1 / 3))
})

test_that("results print and plot, whole or in part, and bad input is refused", {
  webs <- example_network("vazquez2003")
  for (result in list(turnover(webs[1:2]), turnover(c(webs, list(meadow))))) {
    expect_equal(nrow(ggplot2::ggplot_build(plot(result))$data[[1]]), nrow(result))
    expect_output(print(result[1:2, c("term", "estimate")]), "WN")
  }
  unlike <- list(meadow, matrix(1, 3, 3))
  for (bad in list(webs[[1]], webs[1], list(meadow, -meadow), unlike)) {
    expect_error(turnover(bad), class = "exchnet_error_input")
  }
})
