set.seed(1)
sites <- lapply(planted_networks("poisson", "bipartite", c(-0.4, 0, 0.4)), observe_dyads, rho = 0.8)
names(sites) <- c("a", "b", "c")
fits <- list(
  shared = fit_joint_sbm(sites, proportions = "shared", density = "shared"),
  free = fit_joint_sbm(sites, proportions = "free", density = "free"),
  labels = fit_joint_sbm(planted_layers()$networks, "labels")
)

test_that("the tables of estimates agree with each other", {
  for (fit in fits) {
    table <- tidy(fit)
    expect_equal(unname(coef(fit)), table$estimate)
    expect_equal(unname(sqrt(diag(vcov(fit)))), table$std.error)
    expect_gt(min(eigen(vcov(fit), only.values = TRUE)$values), -1e-9)
    expect_equal(unname(confint(fit)), cbind(table$conf.low, table$conf.high))
    expect_true(all(table$conf.low <= table$estimate & table$estimate <= table$conf.high))
    expect_equal(unique(block_means(fit)$network), names(fit$parts))
    expect_equal(glance(fit)$logLik, c(logLik(fit)))
    expect_output(print(fit), "networks that share their")
    expect_output(print(summary(fit)), "robust intervals")
  }
  expect_equal(attr(logLik(fits$free), "df"), prod(fits$free$blocks) + 3 * 2 + 2)
  expect_equal(sum(block_means(fits$shared)$dyads), nobs(fits$shared))
})

test_that("shared means are more precise than one network's", {
  alone <- block_means(fit_sbm(sites$b, 2, "poisson"))
  joint <- block_means(fits$free)
  expect_lt(mean(joint$std.error[joint$network == "b"]), 0.9 * mean(alone$std.error))
})

test_that("predictions are by network, and by name", {
  fit <- fits$free
  whole <- predict(fit)
  expect_equal(lapply(whole, dim), lapply(sites, dim))
  asked <- data.frame(network = c("c", "a", "c"), from = c(2, 1, 5), to = c(3, 9, 1))
  expect_equal(predict(fit, asked), c(whole$c[2, 3], whole$a[1, 9], whole$c[5, 1]))
  expect_equal(residuals(fit)$b, as.matrix(sites$b) - fitted(fit)$b, ignore_attr = TRUE)
  expect_equal(augment(fit)$.block, unlist(block_labels(fit), use.names = FALSE))
  expect_error(predict(fit, asked[-1]), "network", class = "exchnet_error")
  expect_error(predict(fit, replace(asked, 1, "d")), "\"d\"", class = "exchnet_error")
})

test_that("a node that one layer never observed is predicted from the others", {
  set.seed(2)
  blocks <- rep(1:2, 20)
  layers <- replicate(2, simplify = FALSE, {
    `diag<-`(matrix(rbinom(1600, 1, 0.05 + 0.7 * outer(blocks, blocks, "==")), 40), 0)
  })
  layers[[2]][1, ] <- layers[[2]][, 1] <- NA
  fit <- fit_joint_sbm(layers, "labels", type = "directed")
  predicted <- tapply(predict(fit)[[2]][1, -1], blocks[-1], mean)
  expect_equal(c(predicted), c(0.75, 0.05), tolerance = 0.1, ignore_attr = TRUE)
  links <- missing_links(fit, n = 10)
  expect_equal(unique(links$network), "2")
  expect_equal(links$from_block, links$to_block)
})

test_that("predictions borrow from the other networks", {
  set.seed(3)
  model <- sbm_model(c(0.5, 0.5), matrix(c(0.8, 0.05, 0.05, 0.5), 2))
  full <- lapply(1:30, function(k) draw_network(model, 16))
  seen <- lapply(full, observe_dyads, rho = 0.6)
  loss <- function(links, column) {
    mean(unlist(Map(function(x, own) {
      linked <- dyad_values(x, as.integer(own$from), as.integer(own$to))
      -dbinom(linked, 1, pmin(pmax(own[[column]], 0.001), 0.999), log = TRUE)
    }, full, links)))
  }
  joint <- as.data.frame(missing_links(fit_joint_sbm(seen), n = Inf))
  separate <- lapply(fit_sbm(seen), missing_links, n = Inf)
  for (column in c("expected", "probability")) {
    expect_lt(loss(split(joint, as.integer(joint$network)), column), loss(separate, column))
  }
})

test_that("simulations keep each network's density, and share the labels that are shared", {
  drawn <- simulate(fits$free, 30, seed = 1)
  total <- function(networks) vapply(networks, function(x) sum(as.matrix(x), na.rm = TRUE), 0)
  expect_equal(rowMeans(sapply(drawn, total)), total(sites), tolerance = 0.03)
  layers <- simulate(fits$labels, seed = 1)[[1]]
  labels <- lapply(layers, function(x) stats::setNames(x$origin$labels, rownames(x)))
  expect_equal(labels$ties[names(labels$calls)], labels$calls)
})

test_that("the plot shows every link in its network's panel", {
  for (fit in fits) {
    cells <- plot(fit)$data
    links <- vapply(fit$parts, function(part) part$network$facts$links, 0)
    expect_equal(c(table(cells$network[!is.na(cells$value)])), links)
    expect_equal(sort(plot(fit, "means")$data$estimate), sort(block_means(fit)$estimate))
    expect_equal(plot(fit, "path")$data$score, sbm_path(fit)$evidence)
  }
  expect_equal(levels(plot(fits$free, networks = "c")$data$network), "c")
  expect_error(plot(fits$free, networks = 4), class = "exchnet_error")
})

test_that("anova() names the network that departs, and only that", {
  set.seed(4)
  networks <- c(planted_networks(), planted_networks())
  expect_gt(anova(fit_joint_sbm(networks), replicates = 19)$p.value[1], 0.05)
  networks[[6]] <- draw_network(sbm_model(c(0.4, 0.6), matrix(c(0.05, 0.6, 0.6, 0.05), 2)), 30)
  for (proportions in c("shared", "free")) {
    table <- anova(fit_joint_sbm(networks, proportions = proportions), replicates = 19)
    expect_equal(rownames(table)[table$p.value <= 0.05], c("(all)", "6"))
  }
})

test_that("group_networks() finds the kinds of network", {
  set.seed(5)
  models <- list(
    sbm_model(c(0.5, 0.5), matrix(c(0.6, 0.05, 0.05, 0.5), 2)),
    sbm_model(c(0.3, 0.7), matrix(c(0.9, 0.4, 0.4, 0.05), 2))
  )
  kinds <- c(1, 2, 1, 1, 2, 1, 2)
  networks <- lapply(models[kinds], draw_network, 40)
  expect_equal(anova(fit_joint_sbm(networks), replicates = 19)$p.value[1], 0.05)
  found <- group_networks(networks)
  expect_equal(unname(found$groups), kinds)
  expect_equal(names(found$fits[[2]]$parts), c("2", "5", "7"))
  expect_equal(unname(group_networks(networks[kinds == 1])$groups), rep(1, 4))
})
