test_that("sites are named by several columns, and keep those that are constant", {
  records <- data.frame(
    plant = c("a", "b", "a", "c"), insect = c("x", "y", "x", "x"), site = c("p", "p", "p", "q"),
    year = c(2020L, 2020L, 2021L, 2020L), habitat = factor(c("wet", "wet", "wet", "dry")),
    latitude = c(50.5, 50.5, 50.5, NA), mown = as.Date("2020-06-01"), day = c(1, 2, 1, 1),
    code = c("007", "007", "007", "7")
  )
  webs <- as_network(records, by = c("site", "year"), samples = "day")
  sites <- records[c(1, 3, 4), c("site", "year", "habitat", "latitude", "mown", "code")]
  expected <- data.frame(
    network = c("p.2020", "p.2021", "q.2020"), rows = c(2, 1, 1), columns = c(2, 1, 1),
    links = c(2, 1, 1), total = c(2, 1, 1), samples = c(2, 1, 1), sites, row.names = NULL
  )
  expect_equal(network_table(webs), expected)
  expect_identical(t(webs[[1]][1, ])$site, as.list(sites[1, ]))
  expect_named(pool_networks(webs[1:2])$site, c("site", "habitat", "latitude", "mown", "code"))
  expect_equal(network_table(c(webs, list(meadow)))$habitat, sites$habitat[1:4])

  file <- withr::local_tempfile(fileext = ".csv")
  expected[c("habitat", "mown")] <- lapply(expected[c("habitat", "mown")], as.character)
  for (copies in c(1, 3000)) {
    write.csv(records[rep(1:4, copies), ], file, row.names = FALSE)
    read <- suppressMessages(read_network(file, by = c("site", "year"), samples = "day"))
    expect_equal(network_table(read)[-5], expected[-5])
  }
})
