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
