import { CelldialError } from "../errors.ts";
import type { InputFile } from "./file.ts";

export const R_OBJECT = /\.(rds|rda|rdata|robj|qs|h5seurat)$/;

const EXPORT = `This is an R object, which only R can read. Export it there, and give celldial the folder "export":

x <- readRDS(file.choose())
seurat <- inherits(x, "Seurat")
counts <- if (seurat) SeuratObject::LayerData(x, layer = "counts") else SingleCellExperiment::counts(x)
cells <- if (seurat) x[[]] else as.data.frame(SummarizedExperiment::colData(x))
dir.create("export")
Matrix::writeMM(as(counts, "CsparseMatrix"), "export/matrix.mtx")
writeLines(rownames(counts), "export/features.tsv")
writeLines(colnames(counts), "export/barcodes.tsv")
write.csv(cells, "export/cells.csv")`;

// The file's name stays out of the code, so that nothing in a name can be run.
export const rObjectFault = ({ name }: InputFile): CelldialError =>
  new CelldialError("unsupported-input", EXPORT, { file: name });
