# Prints the genes that scran's rule keeps from a gzipped 10x folder.
suppressMessages({ library(Matrix); library(scran) })
folder <- commandArgs(TRUE)[1]
counts <- as(readMM(gzfile(file.path(folder, "matrix.mtx.gz"))), "CsparseMatrix")
trend <- modelGeneVar(scuttle::normalizeCounts(counts))
writeLines(read.delim(file.path(folder, "features.tsv.gz"), header = FALSE)[which(trend$FDR <= 0.1 & trend$bio >= 0.5), 1])
