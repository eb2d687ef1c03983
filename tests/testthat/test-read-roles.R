pairs <- data.frame(plant = c("a", "a", "b"), insect = c("x", "y", "x"))
total <- function(..., options = list()) {
  suppressMessages(do.call(as_network, c(list(cbind(pairs, ...)), options)))$facts$total
}

test_that("a weight is found by its name, and an id or a date never is one", {
  expect_equal(total(Visits = 2:4, SampleID = 7:9), 9)
  expect_equal(total(n_individuals = 2:4, visit_id = 7:9), 9)
  expect_equal(total(SampleID = 7:9, year = 2020), 3)
  expect_equal(total(Besuche = 2:4), 9)
  expect_equal(total(visits_per_plot = 2:4, plot = 1:3), 9)
})

test_that("other numbers are asked about", {
  doubtful <- list(
    t = c(1260759144, 1260759179, 1260759182), Jahr = 2019:2021, fleurs = c(900, 900, 50),
    wind = 2:4
  )
  for (k in 1:4) expect_error(total(doubtful[k]), "weight", class = "exchnet_error_ambiguous")
  expect_error(as_network(cbind(pairs[c(1:3, 1), ], Parzelle = c(2, 4, 1, 3))), "Parzelle")
  expect_error(total(count = 2:4, visits = 1:3), class = "exchnet_error_ambiguous")
  expect_equal(total(Besuche = 2:4, options = list(weight = "besuche")), 9)
  expect_equal(total(count = 2:4, options = list(weight = FALSE)), 3)
  expect_error(total(count = c("1", "many", "2")), "Row 2.*many", class = "exchnet_error")
})

test_that("columns in doubt are asked about", {
  expect_error(as_network(cbind(site = "s", pairs)), "from", class = "exchnet_error_ambiguous")
  expect_error(as_network(data.frame(a = 1:3, b = 4:6)), "from", class = "exchnet_error_ambiguous")
  expect_error(as_network(pairs, "plant", "bee"), "bee.*insect", class = "exchnet_error")
  expect_error(as_network(pairs, "plant", "plant"), "two parts", class = "exchnet_error")
})
