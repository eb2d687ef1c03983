# Dated records of two sites. One-mode types draw both ends from the same names.
random_records <- function(type = "bipartite", count = 80) {
  day <- sample(4, count, replace = TRUE)
  records <- data.frame(
    from = sample(letters[1:6], count, replace = TRUE),
    to = sample(if (type == "bipartite") LETTERS[1:7] else letters[1:6], count, replace = TRUE),
    weight = sample(3, count, replace = TRUE), date = as.Date("2020-05-01") + day,
    site = sample(c("hill", "shore"), count, replace = TRUE), minutes = 10 * day
  )
  records[records$from != records$to, ]
}

records_network <- function(records, type = "bipartite", ...) {
  as_network(records, type = type, symmetrize = if (type == "undirected") "sum", ...)
}

# The units as an array of rows, columns and units.
unit_array <- function(x) {
  units <- validate_network(x)$samples
  values <- array(0, c(dim(x), length(units$names)), c(dimnames(x), list(units$names)))
  replace(values, cbind(units$row, units$column, units$unit), units$value)
}
