test_that("the columns of nodes and weights are certain, or asked for", {
  expect_read("plant,insect,visits_per_plot / F,A,4 / F,B,2 / H,A,3", c(2, 2, 3, 9))
  expect_read("Pflanze;Tier;Besuche / Fl;Ap;4 / Fl;Bo;2 / He;Ap;3", c(2, 2, 3, 9))
  for (header in c("plant,insect,number,flower_count", "planta,insecto,visitas,flores")) {
    text <- paste(header, "/ Fl,Ap,4,900 / Fl,Bo,2,900 / He,Ap,3,50")
    expect_read(text, c(2, 2, 3, 9), ask = "`weight`", advice = list(weight = 3))
  }
  expect_read(
    "id,order,animal,plant,visits / K1,Di,Mu,Fl,4 / K2,Di,Mu,He,2 / K3,Hy,Ap,Fl,1", c(2, 2, 3, 7),
    ask = "`from`", advice = list(from = "plant", to = "animal")
  )
  expect_read("kasvi,laji,alue,tekija / 1,7,Aa,Xx / 1,8,Bb,Xx / 2,7,Aa,Yy", NULL, ask = "`from`")
  expect_read(
    "date,,plant,bee,observer / 1.5.20,,Fl,Ap,A / 2.5.20,,Fl,Bo,B / 2.5.20,,He,Bo,C", c(2, 2, 3, 3),
    from = 3, to = 4, header_rows = 1
  )
  expect_read(
    "pg,ps,bg,bs / Fl,albus,Ap,minor / Fl,ruber,Ap,major / Fl,,Ap,major", c(3, 2, 3, 3),
    from = c("pg", "ps"), to = c("bg", "bs")
  )
})

test_that("a survey is no matrix, and its lines may be short", {
  for (header in c("id,friend1,friend2,friend3", "eleve,ami1,ami2,ami3")) {
    expect_read(
      paste(header, "/ 11,12,13, / 12,11,, / 13,11,12,14 / 14,13,,"), c(4, 4, 7, 7),
      ask = "`to`", advice = list(from = 1, to = 2:4, type = "directed")
    )
  }
  expect_read(
    "id,friend1,friend2 / a,b,c / b,a / c,a,b", c(3, 3, 5, 5),
    from = "id", to = c("friend1", "friend2"), type = "directed"
  )
})

test_that("a name written once for its group needs `fill`", {
  grouped <- c(
    "plant,insect,visits / Fl,Ap,4 / ,Bo,2 / ,Mu,1 / He,Ap,3 / ,Mu,5",
    "bij,plant,n / Ap,Fl,4 / Bo,,2 / Mu,,1 / Ap,He,3 / Mu,,5"
  )
  expect_read(grouped[1], c(2, 3, 5, 15), ask = "`fill`", advice = list(fill = TRUE))
  expect_read(grouped[2], c(3, 2, 5, 15), ask = "`fill`", advice = list(fill = TRUE))
  expect_read("plant,insect / Fl,Ap / ,Bo / He, / Ro,Ap", c(3, 2, 3, 3), fill = TRUE)
  expect_read(grouped[1], c(2, 3, 2, 7), fill = FALSE)
})

test_that("totals, notes and absent partners are no nodes", {
  top <- "plant,insect,visits / Fl,Ap,4 / Fl,Bo,2"
  expect_read(paste(top, "/ Fl,Total,6 / He,Ap,3 / He,Total,3"), c(2, 2, 3, 9))
  expect_read(paste(top, "/ Fl Ergebnis,,6 / He,Ap,3 / He Ergebnis,,3 / Alle,,9"), c(2, 2, 3, 9))
  expect_read(paste(top, "/ He,Ap,3 / ,, / Counted in dry weather only,,"), c(2, 2, 3, 9))
  expect_read(paste(top, "/ He,Ap,3 / Nur bei trockenem Wetter gez\u00e4hlt"), c(2, 2, 3, 9))
  expect_read(
    paste(top, "/ He,Ap,3 / Ro,Aucun,0"), c(3, 2, 3, 9),
    ask = "Aucun", advice = list(margins = "Aucun")
  )
  for (nobody in list(c("none", "-"), c("keine", "?"))) {
    text <- paste0("plant,insect / Fl,Ap / Fl,Bo / He,Ap / Ro,", nobody[1], " / Vi,", nobody[2])
    expect_read(text, c(4, 2, 3, 3), ask = nobody[1], advice = list(margins = nobody))
  }
})

test_that("one name typed two ways needs `similar`", {
  typed <- c(
    "plant,insect,visits / Fl albus,Ap minor,4 / fl albus,Bo,2 / He,Ap_minor,3",
    "plante,insecte,n / \u00c9rable,Ap sp. 1,4 / \u00e9rable,Bo,2 / He,Ap sp1,3"
  )
  for (text in typed) {
    expect_read(text, c(2, 2, 3, 9), ask = "`similar`", advice = list(similar = "merge"))
    expect_read(text, c(3, 3, 3, 9), similar = "keep")
  }
  expect_read("plant,insect,n / Fl,sp 1-2,4 / Fl,sp 12,2", c(1, 2, 2, 6))
  y <- `rownames<-`(meadow, c("Rosa", "rosa", "Salix"))
  expect_message(as_network(y), "kept apart")
  expect_equal(shape_of(suppressMessages(as_network(y, similar = "merge"))), c(2, 4, 7, 30))
})
