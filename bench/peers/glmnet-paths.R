# Prints the seconds that psupertime's six glmnet paths take on a simulated folder. Only the glmnet calls are timed.
suppressMessages({ library(Matrix); library(glmnet) })
source("bench/peers/stacked-design.R")
folder <- commandArgs(TRUE)[1]
counts <- t(as.matrix(readMM(file.path(folder, "matrix.mtx"))))
labels <- read.csv(file.path(folder, "cells.csv"))$time

# psupertime's preprocessing: log values, the mean of the ten best-correlated cells, and scaling.
x <- log2(1 + counts / (rowSums(counts) / mean(rowSums(counts))))
x <- x[, colMeans(x > 0) > 0.01]
nearest <- apply(-tcrossprod(t(scale(t(x)))), 1, function(distances) order(distances)[1:10])
x <- scale(as.matrix(sparseMatrix(as.vector(col(nearest)), as.vector(nearest), x = 0.1) %*% x))

set.seed(1)
fold <- sample(ifelse(seq_along(labels) %% 10 == 0, NA, seq_along(labels) %/% 10 %% 5 + 1))
seconds <- sapply(0:5, function(held_out) {
  kept <- which(fold != held_out)
  design <- stacked_design(x[kept, ], labels[kept])
  factors <- c(rep(1, ncol(x)), rep(0, max(labels) - 1))
  system.time(glmnet(design$x, design$y, family = "binomial", lambda = 10^seq(0, -4, -0.1), penalty.factor = factors,
                     thresh = 1e-4, standardize = FALSE))[["elapsed"]]
})
cat(sum(seconds), "\n")
