import { shareWhere } from "../arrays.ts";

/** Names of rows and columns that describe genes or cells, in lower case. None is also a gene's symbol. */
const spellings = (words: string): Set<string> =>
  new Set(words.split(/\s+/).flatMap((word) => ["_", " ", ".", ""].map((gap) => word.replaceAll("_", gap))));

export const GENE_ID_NAMES = spellings(
  "gene genes gene_id gene_ids feature feature_id features ensembl ensembl_id ensembl_gene_id entrez entrez_id probe probe_id id_ref transcript_id tracking_id",
);
export const GENE_SYMBOL_NAMES = spellings(
  "symbol gene_symbol gene_symbols gene_name gene_names gene_short_name feature_name external_gene_name hgnc_symbol mgi_symbol",
);
export const GENE_ANNOTATION_NAMES = spellings(
  "chr chrom chromosome start end strand length gene_length effective_length biotype gene_biotype gene_type feature_type feature_types description",
);
export const CELL_ID_NAMES = spellings("cell cells cell_id cell_name barcode barcodes cell_barcode obs_names bc_wells");
export const TIME_NAMES = spellings(
  "time times timepoint time_point time_bin day days hour hours week weeks month months age stage capture capture_time dose date label labels",
);
const CELL_ANNOTATION_NAMES = spellings(
  "sample sample_id bc1_well species batch donor patient replicate plate well condition group treatment genotype cluster clusters seurat_clusters cell_type phase sex pseudotime true_time n_genes n_counts total_counts ncount_rna nfeature_rna percent_mt orig_ident",
);
const NEUTRAL_ID_NAMES = spellings("id name names index row_names unnamed:_0");
/** Sums that spreadsheets and counting programs append. */
export const SUMMARY_NAMES = spellings(
  "total totals grand_total __no_feature __ambiguous __too_low_aqual __not_aligned __alignment_not_unique",
);

export const describesGenes = (name: string): boolean =>
  [GENE_ID_NAMES, GENE_SYMBOL_NAMES, GENE_ANNOTATION_NAMES].some((names) => names.has(name.toLowerCase()));

export const describesCells = (name: string): boolean =>
  [CELL_ID_NAMES, TIME_NAMES, CELL_ANNOTATION_NAMES].some((names) => names.has(name.toLowerCase()));

export const NON_VALUE_NAMES = new Set(
  [
    GENE_ID_NAMES,
    GENE_SYMBOL_NAMES,
    GENE_ANNOTATION_NAMES,
    CELL_ID_NAMES,
    TIME_NAMES,
    CELL_ANNOTATION_NAMES,
    NEUTRAL_ID_NAMES,
    SUMMARY_NAMES,
  ].flatMap((names) => [...names]),
);

export const isMissing = (field: string): boolean => field === "" || /^(#?n\/?a|nan|null|<na>)$/i.test(field);

const GENE_ID = /^(ENS[A-Z]*[GT]\d{6}|WBGene\d|FBgn\d|AT[1-5CM]G\d{5}|[NX][MR]_\d|ERCC-\d)/;
const COMMON_GENE =
  /^(actb|gapdh|b2m|malat1|nanog|pou5f1|(rp[ls]|sox|gata|runx|cd|il|klf|znf|zfp|tmem|slc|col|krt|hox[a-d]|fox[a-p]|ccn[a-e]|cdk|myh|myl)\d+[a-z]?\d*|mt-\w+|\d{7}[a-z]\d\drik)$/i;
const CELL_ID = /[ACGT]{10}|^(cell|sample|sc)[ _.-]?\d|^(GSM|[SE]RR)\d{5}|\.bam$/i;

/** Above zero when names look like those of genes, below when like those of cells. */
export function geneLikeness(names: string[] | undefined): number {
  if (!names) return 0;
  const step = Math.ceil(names.length / 2000);
  const sample = names.filter((_, index) => index % step === 0);
  if (shareWhere(sample, (name) => CELL_ID.test(name)) > 0.5) return -1;
  if (shareWhere(sample, (name) => GENE_ID.test(name) || /^gene[ _.-]?\d/i.test(name)) > 0.5) return 1;
  const families = new Set(
    sample.filter((name) => COMMON_GENE.test(name)).map((name) => name.slice(0, 2).toLowerCase()),
  );
  return families.size >= 2 ? 1 : 0;
}

export const METADATA_NAME =
  /meta|annot|pheno|coldata|label|sheet|(^|[^a-z])(cells|obs|samples|design|times?)\.[a-z]+$/;
