test_that("coverage by visits is Chao and Jost's", {
  coverage <- function(name) coef(completeness(example_network(name)))[["coverage"]]
  expect_equal(round(sapply(c("Safariland", "memmott1999"), coverage), 4),
               c(Safariland = 0.9894, memmott1999 = 0.9382))
  expect_output(print(completeness(example_network())), "only lower bounds")
})

test_that("with units, totals are the mean over subsets below the effort, and Chao2 beyond", {
  set.seed(1)
  counts <- random_dates(6, 12, 20) * stats::rbinom(12 * 20 * 6, 1, 0.1)
  seen <- function(dates) {
    y <- without_empty(over_dates(counts, dates))
    c(sum(y > 0), dim(y))
  }
  chao <- function(found) sum(found > 0) + 5 / 6 * sum(found == 1)^2 / (2 * sum(found == 2))
  table <- tidy(completeness(dated_web(counts), c(0.5, 1, Inf)))
  expect_equal(table$estimate[2:4], rowMeans(utils::combn(6, 3, seen)))
  expect_equal(table$estimate[6:8], seen(1:6))
  expect_equal(table$observed[10:12], seen(1:6))
  expect_equal(table$estimate[c(10, 12)], c(
    chao(over_dates(counts > 0)), chao(rowSums(colSums(counts) > 0))
  ))
  expect_equal(table$term[c(2, 10)], c("links_0.5", "links_Inf"))
})

test_that("extrapolation predicts what as many dates again would add", {
  set.seed(2)
  chances <- pmin(0.03 * outer(stats::rlnorm(15), stats::rlnorm(40)), 1)
  predicted <- replicate(30, {
    counts <- array(stats::rbinom(600 * 8, 1, chances), c(15, 40, 8))
    coef(completeness(dated_web(counts), 2))[["links"]]
  })
  expect_equal(mean(predicted), sum(1 - (1 - chances)^16), tolerance = 0.06)
})

test_that("the effort for a coverage reaches it", {
  web <- example_network("gibson2006")
  for (coverage in c(0.3, 0.95)) {
    effort <- coef(completeness(web, coverage = coverage))[["effort"]]
    expect_equal(coef(completeness(web, effort))[["coverage"]], coverage)
  }
})

test_that("too few units, and values that are not counts, are refused or get no interval", {
  set.seed(3)
  expect_error(completeness(dated_web(random_dates(1))), "One sampling unit")
  expect_match(tidy(completeness(dated_web(random_dates(2))))$reason, "three sampling units")
  expect_error(completeness(random_counts() / 3), "needs counts")
  expect_error(completeness(random_counts(), at = 0), class = "exchnet_error_input")
})

test_that("the plot draws each network's curve through what was seen", {
  webs <- example_network("vazquez2003")[1:3]
  points <- ggplot2::layer_data(plot(completeness(webs)), 4)
  expect_equal(points$y[points$PANEL == 2], network_table(webs)$links)
})

test_that("a link with most of the visits does not take the coverage's lower limit to 0", {
  web <- as.matrix(example_network("Safariland"))
  without_heaviest <- coef(completeness(replace(web, which.max(web), 0)))[["coverage"]]
  lower <- confint(completeness(web))["coverage", 1]
  expect_lt(lower, without_heaviest)
  expect_gt(lower, 0.5)
})
