library(testthat)
library(exchnet)

test_check("exchnet")
