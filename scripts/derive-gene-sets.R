# Derives lib/gene-sets/human from Debian's r-bioc-go.db and r-bioc-org.hs.eg.db. Run from the project's root.
suppressMessages({ library(GO.db); library(org.Hs.eg.db) })

write_packed <- function(lines, name) {
  packed <- gzfile(file.path("lib/gene-sets/human", name), "w", compression = 9)
  writeLines(lines, packed)
  close(packed)
}

symbols <- unlist(as.list(org.Hs.egSYMBOL))
ensembl <- as.list(org.Hs.egENSEMBL)
# Each term with the genes of its descendants too.
annotated <- lapply(as.list(org.Hs.egGO2ALLEGS), unique)

# Smaller terms cannot be tested, and larger ones say little.
processes <- annotated[Ontology(names(annotated)) %in% "BP" & lengths(annotated) >= 5 & lengths(annotated) <= 1000]
members <- sapply(processes, function(genes) paste(sort(unique(symbols[genes]), method = "radix"), collapse = "\t"))
write_packed(paste(Term(names(processes)), names(processes), members, sep = "\t"), "biological-process.gmt.gz")

# A line for each gene: its symbol, then its Ensembl IDs.
names_of <- function(genes) sapply(genes, function(gene) paste(c(symbols[gene], na.omit(ensembl[[gene]])), collapse = "\t"))
write_packed(sort(names_of(unique(unlist(processes))), method = "radix"), "ensembl.tsv.gz")
write_packed(sort(names_of(annotated[["GO:0003700"]]), method = "radix"), "transcription-factors.tsv.gz")
