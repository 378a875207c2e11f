# Derives public/examples from Debian's r-bioc-destiny and r-bioc-hsmmsinglecell. Run from the project's root.
suppressMessages(library(Biobase))

write_example <- function(name, expression, cells) {
  folder <- file.path("public/examples", name)
  dir.create(folder, showWarnings = FALSE, recursive = TRUE)
  packed <- gzfile(file.path(folder, "expression.csv.gz"), "w", compression = 9)
  write.csv(data.frame(gene = rownames(expression), expression, check.names = FALSE), packed, row.names = FALSE, quote = FALSE)
  close(packed)
  write.csv(cells, file.path(folder, "cells.csv"), row.names = FALSE, quote = FALSE)
}

# The values are ΔCt with undetected genes at the maximum. Turned over, they are log expression with those at zero.
data(guo_norm, package = "destiny")
delta_ct <- exprs(guo_norm)
colnames(delta_ct) <- guo_norm$Cell
write_example("guo", round(max(delta_ct) - delta_ct, 2), data.frame(cell = guo_norm$Cell, stage = paste0(guo_norm$num_cells, "C")))

# To stay small: the 2,500 most variable protein-coding genes that are expressed in 15 cells, to two digits.
data(HSMM_expr_matrix, HSMM_gene_annotation, HSMM_sample_sheet, package = "HSMMSingleCell")
symbols <- as.character(HSMM_gene_annotation$gene_short_name)
usable <- HSMM_gene_annotation$biotype == "protein_coding" & rowSums(HSMM_expr_matrix > 1) >= 15 &
  !duplicated(symbols) & !grepl(",", symbols)
fpkm <- HSMM_expr_matrix[usable, ]
rownames(fpkm) <- symbols[usable]
fpkm <- fpkm[sort(head(order(-apply(log2(1 + fpkm), 1, var)), 2500)), ]
write_example(
  "myoblasts",
  round(signif(fpkm, 2), 1),
  data.frame(cell = colnames(fpkm), hours = HSMM_sample_sheet$Hours, medium = HSMM_sample_sheet$Media, monocle_pseudotime = round(HSMM_sample_sheet$Pseudotime, 2))
)
