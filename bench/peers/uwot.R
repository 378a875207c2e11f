# Prints the seconds that uwot's UMAP takes on a table of points, and writes its picture. Tables are float32, by column.
arguments <- commandArgs(TRUE)
settings <- as.list(setNames(as.numeric(arguments[-(1:2)]), c("cells", "neighbours", "min_distance", "threads", "seed")))
points <- matrix(readBin(arguments[1], "double", file.size(arguments[1]) / 4, size = 4), settings$cells)
invisible(sapply(c("uwot", "RSpectra", "FNN", "RcppAnnoy"), loadNamespace))
set.seed(settings$seed)
seconds <- system.time(
  picture <- uwot::umap(points, n_neighbors = settings$neighbours, min_dist = settings$min_distance,
                        n_threads = settings$threads, n_sgd_threads = settings$threads)
)[["elapsed"]]
writeBin(as.vector(picture), arguments[2], size = 4)
cat(seconds, "\n")
