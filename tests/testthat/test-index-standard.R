test_that("standardising by samples is the mean over all sets of that many", {
  set.seed(1)
  counts <- random_dates(7)
  diversity <- function(dates) {
    mean(utils::combn(dates, 3, function(set) shannon(over_dates(counts, set))))
  }
  table <- tidy(network_indices(dated_web(counts), "interaction_diversity", list(samples = 3)))
  expect_equal(table$estimate, diversity(1:7))
  expect_equal(table$std.error, jackknife_error(utils::combn(7, 6, diversity)))
  expect_equal(c(table$kept, table$available), c(3, 7))
})

test_that("random subsamples hold the links that theory expects", {
  set.seed(2)
  links <- list(links = function(y) sum(y > 0), visits = sum)
  expected <- function(seen, all, kept) sum(1 - exp(lchoose(all - seen, kept) - lchoose(all, kept)))
  y <- random_counts(visits = 4)
  found <- coef(network_indices(y, links, list(visits = 40), replicates = 0))
  expect_equal(found, c(links = expected(y, sum(y), 40), visits = 40), tolerance = 0.02)
  counts <- random_dates(20)
  found <- coef(network_indices(dated_web(counts), links, list(samples = 5), replicates = 0))
  expect_equal(found[["links"]], expected(over_dates(counts > 0), 20, 5), tolerance = 0.02)
})

test_that("a coverage keeps the effort that reaches it", {
  set.seed(3)
  for (x in list(random_counts(visits = 4), dated_web(random_dates(12)))) {
    table <- tidy(network_indices(x, "connectance", list(coverage = 0.7)))
    expect_equal(coef(completeness(x, table$kept / table$available))[["coverage"]], 0.7)
  }
})

test_that("a web that falls short is NA, and one that is just enough is itself", {
  set.seed(4)
  webs <- list(poor = dated_web(random_dates(3)), rich = dated_web(random_dates(5)))
  table <- tidy(network_indices(webs, "nodf", list(samples = 5)))
  expect_equal(table$estimate, c(NA, coef(network_indices(webs$rich, "nodf"))[[1]]))
  expect_match(table$reason[1], "has 3 sampling units, and needs 5")
  y <- random_counts()
  expect_error(network_indices(y, standardise = list(samples = 2)), "has none")
  expect_error(network_indices(y / 2, standardise = list(visits = 9)), "not counts")
  for (bad in list(4, list(4), list(dates = 4), list(visits = 0), list(coverage = 1))) {
    expect_error(network_indices(y, standardise = bad), class = "exchnet_error_input")
  }
})
