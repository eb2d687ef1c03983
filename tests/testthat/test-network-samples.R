test_that("units hold what xtabs() counts, through every operation", {
  set.seed(1)
  for (type in network_types) {
    records <- random_records(type)
    x <- records_network(records, type, samples = "date", effort = "minutes")
    truth <- xtabs(weight ~ from + to + date, records)
    truth <- array(as.double(truth), dim(truth), unname(dimnames(truth)))
    if (type == "undirected") truth <- truth + aperm(truth, c(2, 1, 3))
    expect_equal(unit_array(x), truth)
    expect_equal(x$samples$effort, 1:4 * 10)
    expect_equal(dyad_exposure(x, 1, 2), 100)
    expect_equal(unit_array(t(x)), aperm(truth, c(2, 1, 3)))
    expect_equal(unit_array(x[c(5, 1, 3), c(5, 1, 3)]), truth[c(5, 1, 3), c(5, 1, 3), ])
    nodes <- if (type == "bipartite") list(rows = letters[7:1]) else letters[7:1]
    expect_equal(unit_array(as_network(x, nodes = nodes))[letters[1:6], colnames(x), ], truth)
    hidden <- observe_dyads(x, "dyad", 0.5)
    expect_equal(unit_array(hidden), truth * c(!is.na(as.matrix(hidden))))
    back <- suppressMessages(read_network(write_network(hidden, withr::local_tempfile())))
    expect_equal(back$samples, hidden$samples)
    expect_equal(as.matrix(back), as.matrix(hidden))
    part <- validate_network(network_of_units(x, c(4, 2)))
    expect_equal(as.matrix(part), truth[, , 4] + truth[, , 2])
    expect_equal(dyad_exposure(part, 1, 2), 60)
    expect_null(sub_network(x, list(1:3, 1:3), network_links(x))$samples)
    sites <- records_network(records, type, samples = "date", by = "site", effort = "minutes")
    pooled <- pool_networks(sites)
    units <- unit_array(pooled)[rownames(x), colnames(x), ]
    expect_equal(unname(units[, , 1:4] + units[, , 5:8]), unname(truth))
    expect_equal(pooled$samples$names[5], "shore.2020-05-02")
    expect_equal(dyad_exposure(pooled, 1, 2), sum(pooled$samples$effort))
  }
})

test_that("folding directions gives the network that it gives without units", {
  set.seed(2)
  records <- random_records("directed")
  x <- as_network(records, type = "directed", samples = c("site", "date"))
  for (fold in c("either", "both", "sum")) {
    plain <- as_network(records, symmetrize = fold)
    expect_equal(rowSums(unit_array(as_network(x, symmetrize = fold)), dims = 2), as.matrix(plain))
  }
  turns <- data.frame(from = c("a", "b"), to = c("b", "a"), day = 1:2)
  expect_error(as_network(turns, type = "undirected", samples = "day"), "symmetrize")
})

test_that("an empty unit counts, in a table and in a file", {
  records <- data.frame(
    day = c(10, 2, 3, 4), plant = c("a", "b", NA, "a"), insect = c("x", "y", NA, "y"),
    n = c(1, 2, NA, 0)
  )
  x <- suppressMessages(as_network(records, samples = "day"))
  expect_equal(x$samples$names, c("2", "3", "4", "10"))
  expect_output(print(x), "4 sampling units")
  expect_output(print(summary(x)), "Sampling units: \"2\"")
  file <- withr::local_tempfile(fileext = ".csv")
  write.csv(records, file, row.names = FALSE)
  suppressMessages({
    expect_equal(read_network(file, samples = "day")$samples, x$samples)
    expect_equal(read_network(write_network(x, file))$samples, x$samples)
    table <- as.data.frame(x, samples = TRUE)
    expect_equal(as_network(table, samples = "sample")$samples, x$samples)
  })
})

test_that("bad units are refused", {
  records <- data.frame(plant = c("a", "b"), insect = c("x", "y"), day = c(1, NA), hours = 1:0)
  expect_error(as_network(records[1:3], samples = "day"), "blank in row 2", class = "exchnet_error")
  records$day <- 1:2
  expect_error(as_network(records, samples = "day", effort = "hours"), "unit \"2\" is 0")
  expect_error(as_network(meadow, samples = "day"), class = "exchnet_error")
  x <- as_network(records[1:3], samples = "day")
  expect_error(pool_networks(list(x, as_network(records[1:2]))), "sampling units")
  edits <- list(value = c(1, 2), unit = 2:1, row = c(1L, 3L), names = c("a", "a"), effort = 0:1)
  for (part in names(edits)) {
    damaged <- x
    damaged$samples[[part]] <- edits[[part]]
    expect_error(print(damaged), "samples", class = "exchnet_error")
  }
})
