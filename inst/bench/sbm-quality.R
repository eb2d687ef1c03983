# The quality of fit_sbm() beside missSBM, blockmodels and greed.
#
#   Rscript inst/bench/sbm-quality.R [seeds [case ...]]
#
# One function scores every package's hard labels. `margin` is our worst score over the seeds less
# the best of the peers, which run once on each network. Networks that are drawn, or partly hidden,
# come in two draws. The score is the ICL, so our fits are asked for that.
# The AUC is for the hidden dyads of the French blogs.
library(exchnet)
script <- sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE))
common <- new.env()
sys.source(file.path(dirname(script), "sbm-common.R"), common)

draws <- c(
  "blogs" = 1, "blogs-hidden" = 2, "fungus-tree" = 1, "memmott1999" = 1, "kato1990" = 1, "weak" = 2,
  "weak-hidden" = 2, "weak-bipartite" = 2
)

hidden_auc <- function(predicted, x) {
  hidden <- is.na(as.matrix(x)) & upper.tri(predicted)
  linked <- as.matrix(example_network("french_blogs"))[hidden] == 1
  (mean(rank(predicted[hidden])[linked]) - (sum(linked) + 1) / 2) / sum(!linked)
}

compare <- function(name, draw, seeds) {
  case <- common$benchmark_case(name, draw)
  score <- function(labels) common$score_labels(case$x, labels, case$family)
  answers <- sapply(case$peers, common$cached_peer, case, simplify = FALSE)
  theirs <- vapply(answers, function(answer) score(answer$labels), numeric(1))
  fits <- lapply(seq_len(seeds), function(seed) {
    set.seed(seed)
    fit_sbm(case$x, family = case$family, criterion = "icl")
  })
  ours <- vapply(fits, function(fit) score(block_labels(fit)), numeric(1))
  auc <- c(NA, NA, NA)
  if (name == "blogs-hidden") {
    aucs <- vapply(fits, function(fit) hidden_auc(predict(fit), case$x), numeric(1))
    auc <- c(min(aucs), mean(aucs), hidden_auc(answers$missSBM$predicted, case$x))
  }
  data.frame(
    network = name, draw = draw, worst = min(ours), best = max(ours),
    peer = names(which.max(theirs)), peer_score = max(theirs),
    margin = round(min(ours) - max(theirs), 2), below = sum(ours < max(theirs) - 1),
    worst_auc = auc[1], mean_auc = auc[2], peer_auc = auc[3]
  )
}

arguments <- commandArgs(TRUE)
seeds <- if (length(arguments) > 0) as.integer(arguments[1]) else 10
if (length(arguments) > 1) draws <- draws[arguments[-1]]
rows <- Map(compare, rep(names(draws), draws), sequence(draws), seeds)
options(width = 130)
print(do.call(rbind, rows), row.names = FALSE, digits = 5)
