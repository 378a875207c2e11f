# Prints the seconds that R takes to draw counts with the means and dispersions of a simulated folder's genes.
counts <- Matrix::readMM(file.path(commandArgs(TRUE)[1], "matrix.mtx"))
means <- Matrix::rowMeans(counts) + 1e-6
sizes <- means^2 / pmax(Matrix::rowMeans(counts^2) - means^2 - means, 1e-3 * means^2)
cat(system.time(rnbinom(length(counts), mu = means, size = sizes))[["elapsed"]], "\n")
