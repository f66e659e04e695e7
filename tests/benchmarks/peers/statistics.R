# Prints the seconds that one task takes on a file whose last column is the response. Loading is not timed.
suppressMessages({library(psych); library(pls)})
arguments <- commandArgs(TRUE)
data <- as.matrix(read.csv(arguments[2]))
x <- data[, -ncol(data)]
y <- data[, ncol(data)]
tasks <- list(
  parallel = function() capture.output(fa.parallel(x, fa = "pc", n.iter = 1000, plot = FALSE)),
  regression = function() pcr(y ~ x, ncomp = 20, scale = TRUE, validation = "LOO"),
  bootstrap = function() replicate(1000, eigen(cor(x[sample(nrow(x), replace = TRUE), ]), symmetric = TRUE)),
  polychoric = function() polychoric(x, progress = FALSE))
cat(system.time(tasks[[arguments[1]]]())[["elapsed"]])
