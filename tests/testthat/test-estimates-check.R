test_that("estimates that were edited by hand are refused", {
  web <- example_network("small1976")
  result <- heterogeneity(web)
  for (part in setdiff(names(result), "extra")) {
    edited <- result
    edited[[part]] <- list(1)
    expect_error(confint(edited), class = "exchnet_error")
  }
  several <- heterogeneity(list(web, web))
  several$networks[[2]]$covariance <- 1
  expect_error(print(several), "covariance", class = "exchnet_error")
})
