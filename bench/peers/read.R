# Prints the seconds that R's fastest usual reader takes on a Matrix Market or CSV file, on one thread.
file <- commandArgs(TRUE)[1]
read <- if (grepl("\\.csv$", file)) function() data.table::fread(file, nThread = 1) else function() Matrix::readMM(file)
invisible(sapply(c("data.table", "Matrix"), loadNamespace))
cat(system.time(read())[["elapsed"]], "\n")
