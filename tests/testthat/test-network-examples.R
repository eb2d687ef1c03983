test_that("the example networks have their published sizes", {
  sizes <- list(
    Safariland = c(9, 27, 1130), small1976 = c(13, 34, 992), memmott1999 = c(25, 79, 2183),
    junker2013 = c(56, 257, 3053), kato1990 = c(93, 679, 2392), french_blogs = c(196, 196, 1432)
  )
  for (name in names(sizes)) {
    x <- example_network(name)
    expect_equal(c(dim(x), x$facts$total), sizes[[name]])
  }
})

test_that("the examples keep their sampling units and their sites", {
  field <- example_network("gibson2006")
  expect_equal(c(dim(field), field$facts$total), c(5, 31, 128))
  expect_equal(unname(colSums(unit_array(field), dims = 2)), c(10, 15, 24, 7, 7, 6, 9, 28, 9, 9, 4))
  sites <- network_table(example_network("vazquez2003"))
  expect_equal(sites$total[sites$grazed], c(515, 613, 286, 592))
  expect_equal(sites$total[!sites$grazed], c(677, 719, 761, 1130))
})

test_that("the food webs run from prey to consumer, without their cannibals", {
  lake <- example_network("tuesday_lake")
  expect_equal(c(dim(lake), lake$facts$links), c(50, 50, 269 - 5))
  expect_equal(as.matrix(lake)["Cryptomonas sp. 1", "Ascomorpha eucadis"], 1)
  streams <- network_table(example_network("layer2010"))
  expect_equal(streams$links[order(streams$pH)[c(1, 10)]], c(137 - 4, 1654 - 4))
})
