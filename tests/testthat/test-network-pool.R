test_that("pooling adds counts and effort, and declared nodes that never meet are NA", {
  declare <- function(y, effort) as_network(y, nodes = unname(dimnames(y)), effort = effort)
  hill <- declare(meadow[1:2, 1:3], c(10, 20))
  shore <- declare(meadow[2:3, 2:4], 5)
  pooled <- pool_networks(list(hill, shore))
  meetings <- rbind(c(1, 1, 1, NA), c(1, 2, 2, 1), c(NA, 1, 1, 1))
  expect_equal(as.matrix(pooled), meadow * meetings)
  expect_equal(pooled$effort$dyads, rbind(c(10, 10, 10, 0), c(20, 25, 25, 5), c(0, 5, 5, 5)))
})

test_that("networks without effort count as one unit each", {
  expect_null(pool_networks(list(meadow, meadow))$effort)
  expect_null(pool_networks(list(meadow, meadow[1:2, ]))$effort)
  watched <- as_network(meadow[1:2, ], nodes = list(rows = rownames(meadow)[1:2]))
  expect_equal(pool_networks(list(meadow, watched))$effort$rows, c(2, 2, 1))
  expect_equal(pool_networks(list(meadow, pool_networks(list(watched))))$effort$rows, c(2, 2, 1))
  set.seed(6)
  y <- random_values("undirected", hidden = 0)
  expect_equal(as.matrix(pool_networks(list(y, y))), 2 * y)
})

test_that("unlike networks are not pooled", {
  for (other in list(as_network(meadow, effort = 2), matrix(1, 3, 3), unname(meadow))) {
    expect_error(pool_networks(list(meadow, other)), "cannot be pooled", class = "exchnet_error")
  }
})

test_that("whole networks of the same nodes pool sparsely, whatever the nodes' order", {
  set.seed(1)
  y <- matrix(rpois(36, 1), 6, dimnames = list(letters[1:6], letters[1:6]))
  y <- (y + t(y)) * (1 - diag(6))
  pooled <- pool_networks(list(y, y[6:1, 6:1]))
  expect_equal(as.matrix(pooled), 2 * y)
  expect_identical(pooled$type, "undirected")
  huge <- draw_network(bedd_model(1e-5), c(5e4, 6e4))
  expect_equal(pool_networks(list(huge, huge))$facts$total, 2 * huge$facts$total)
})

test_that("splitting a web's visits over sites and pooling them gives the web back", {
  set.seed(2)
  web <- example_network("memmott1999")
  links <- as.data.frame(web)
  visits <- links[rep(seq_len(nrow(links)), links$weight), 1:2]
  visits$site <- sample(20, nrow(visits), replace = TRUE)
  pooled <- pool_networks(as_network(visits, by = "site"))
  expect_equal(as.matrix(pooled)[rownames(web), colnames(web)], as.matrix(web))
  expect_null(pooled$effort)
  expect_true(is.list(pooled$values))
  timed <- pool_networks(as_network(visits, by = "site", effort = 3))
  expect_equal(network_exposure(timed), matrix(60, 25, 79))
})

test_that("a pair is NA if every network that has its nodes says so", {
  gap <- replace(meadow, 1, NA)
  pooled <- pool_networks(list(gap, gap, meadow[2:3, ]))
  expect_equal(as.matrix(pooled), gap * c(2, 3, 3))
  expect_null(pooled$effort)
  partly <- pool_networks(list(gap, meadow))
  expect_equal(as.matrix(partly), replace(2 * meadow, 1, meadow[1]))
  expect_equal(network_exposure(partly), replace(matrix(2, 3, 4), 1, 1))
  few <- as_network(data.frame(a = c("a", "b", "c"), b = c("x", "y", "z")), unlisted = NA)
  expect_equal(as.matrix(pool_networks(list(few, few))), 2 * as.matrix(few))
})

test_that("effort on both sides stays by node if one side's is in proportion", {
  withr::local_seed(1)
  nets <- runif(5)
  webs <- lapply(1:3, function(site) {
    as_network(matrix(rpois(20, 2), 4), effort = list(rows = runif(4), columns = site * nets))
  })
  ties <- lapply(1:2, function(site) {
    as_network(1 - diag(5), type = "undirected", effort = site * nets)
  })
  for (networks in list(webs, lapply(webs, t), ties)) {
    pooled <- pool_networks(networks)
    expect_null(pooled$effort$dyads)
    expect_equal(network_exposure(pooled), Reduce(`+`, lapply(networks, network_exposure)))
  }
})
