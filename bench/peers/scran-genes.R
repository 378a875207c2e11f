# Writes the whole myoblast matrix to the given file, and prints the genes that scran's rule keeps from it.
data(HSMM_expr_matrix, HSMM_sample_sheet, package = "HSMMSingleCell")
write.csv(rbind(hours = as.numeric(as.character(HSMM_sample_sheet$Hours)), HSMM_expr_matrix), commandArgs(TRUE)[1])
trend <- suppressMessages(scran::modelGeneVar(log2(1 + HSMM_expr_matrix)))
writeLines(rownames(trend)[which(trend$FDR <= 0.1 & trend$bio >= 0.5)])
