# Prints the largest R-hat and the least bulk ESS over the cells' times, from CmdStan's output files.
chains <- lapply(commandArgs(TRUE), read.csv, comment.char = "#")
times <- lapply(grep("^offsets", names(chains[[1]]), value = TRUE), function(name) sapply(chains, `[[`, name))
cat(max(sapply(times, posterior::rhat)), min(sapply(times, posterior::ess_bulk)), "\n")
