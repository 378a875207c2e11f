import type { Reference } from "../wasm/index.ts";
import { type ClassifyResult, fitClassifier } from "./classify/fit.ts";
import { compareGeneFinding, type GeneFindingResult } from "./compare/gene-finding.ts";
import { type ComparisonResult, compareOrderings } from "./compare/orderings.ts";
import { colouringOf } from "./embedding/colouring.ts";
import { type EmbedResult, embedAndCluster, NO_LABELS } from "./embedding/embed.ts";
import { Engine, type EngineOptions } from "./engine.ts";
import { CelldialError } from "./errors.ts";
import type { Colouring } from "./figures/scatter.tsx";
import { loadTranscriptionFactors } from "./gene-sets/human.ts";
import { fitGp, type GpPreview, type GpResult } from "./gp/fit.ts";
import { curveOf, type GridPosterior, profilesOf } from "./gp/profiles.ts";
import { compareFits, type FitComparison } from "./groups/comparison.ts";
import type { InputFile } from "./input/file.ts";
import { type Dataset, loadDataset } from "./input/load.ts";
import { type DataOverview, overviewOf } from "./input/overview.ts";
import type { Levels } from "./labels/levels.ts";
import { readModel } from "./model/format.ts";
import { type ProjectionResult, project } from "./model/project.ts";
import { resolveOptions } from "./options/resolve.ts";
import {
  type ClassifyOptions,
  type CompareOptions,
  classifySchema,
  compareSchema,
  type EmbedOptions,
  type EmbedSettings,
  embedSchema,
  type GeneFindingOptions,
  type GpOptions,
  geneFindingSchema,
  gpSchema,
  type InputOptions,
  inputSchema,
  type LabelOptions,
  labelSchema,
  type OrdinalOptions,
  ordinalSchema,
  type ProjectOptions,
  projectSchema,
  type SimulationOptions,
  simulationSchema,
} from "./options/schemas.ts";
import { fitOrdinal, type OrdinalResult } from "./ordinal/fit.ts";
import type { OutputFile } from "./output/files.ts";
import { geneFinder, searchGenes } from "./pipeline/gene-names.ts";
import { type GeneProfile, geneProfile, trendProfiles } from "./pipeline/gene-profile.ts";
import { StepCache } from "./pipeline/step-cache.ts";
import type { CourseSettings } from "./pipeline/supervised.ts";
import { designStep, type Workspace } from "./pipeline/workspace.ts";
import { findRecorded, recordOf } from "./saved/hashes.ts";
import type { Annotation, DataSource, FileRecord } from "./saved/project.ts";
import { referenceOf, simulateDataset, simulationFiles } from "./simulate/simulate.ts";
import { type Fit, isFit, valuesOf } from "./steps/fit.ts";
import { followUp, type Steps } from "./steps/follow-up.ts";
import { type StepOptions, withDefaults } from "./steps/options.ts";
import type { Recipe, Run } from "./steps/recipe.ts";
import { quote } from "./text.ts";

/** The parts of a result that genes are drawn along. */
export interface Pseudotime {
  options: CourseSettings;
  cells: { pseudotime: Float32Array; levels: Int32Array };
  posterior?: GridPosterior;
}

/**
 * One data set and everything computed from it. Each step is cached by its options, so a changed option redoes only
 * the steps after it. Results are plain copies; `dispose` frees all the rest.
 */
export class Analysis {
  private dataset?: Dataset;
  private disposed = false;
  private readonly cache = new StepCache();

  private constructor(private readonly engine: Engine) {}

  static async start(options: EngineOptions = {}): Promise<Analysis> {
    return new Analysis(await Engine.start(options));
  }

  get threads(): number {
    return this.engine.threads;
  }

  /** The size of the WebAssembly memory, which is also its peak: it never shrinks. */
  get memoryBytes(): number {
    return this.engine.core.memoryBytes();
  }

  /** How much of that memory is in use now. */
  get heldBytes(): number {
    return this.engine.core.heldBytes();
  }

  /** Reads a matrix and its metadata, in place of any earlier ones. If it fails, those stay. */
  async load(files: InputFile[], options: InputOptions = {}): Promise<DataOverview> {
    const settings = resolveOptions(inputSchema, options);
    this.engine.takeSeconds();
    const stopClock = this.engine.begin("reading");
    return this.adopt(await loadDataset(this.engine, files, settings).finally(stopClock));
  }

  /** Loads a simulated time course, with the columns `time` and `true_time`. */
  simulate({ reference, ...options }: SimulationOptions = {}): DataOverview {
    const settings = resolveOptions(simulationSchema, options);
    return this.adopt(this.engine.step("simulation", () => simulateDataset(this.engine, settings, reference)));
  }

  /** The means, dispersions and library sizes of the loaded counts, for `simulate` to take after. */
  reference(): Reference {
    return this.engine.step("reference", () => referenceOf(this.engine, this.workspace().dataset));
  }

  /** The simulated data as a 10x folder, with their truth. Write the files before loading other data. */
  simulationFiles(): OutputFile[] {
    return simulationFiles(this.engine, this.workspace().dataset);
  }

  /** The steps of the time course that these options give, before anything is fitted. */
  levels(options: LabelOptions): Levels & { notes: string[] } {
    const { levels, excluded, orderedBy, unit, notes } = designStep(
      this.workspace(),
      resolveOptions(labelSchema, options),
    ).value;
    return structuredClone({ levels, excluded, orderedBy, unit, notes });
  }

  /** Sparse ordinal pseudotime. */
  ordinal(options: OrdinalOptions): OrdinalResult {
    return fitOrdinal(this.workspace(), resolveOptions(ordinalSchema, options));
  }

  /** Gaussian-process pseudotime. `onPreview` sees the cells' places a few times a second while the fit runs. */
  gp(options: GpOptions, onPreview?: (preview: GpPreview) => void): GpResult {
    return fitGp(this.workspace(), resolveOptions(gpSchema, options), onPreview);
  }

  /** The best guess of each cell's label, with calibrated probabilities. */
  classify(options: ClassifyOptions): ClassifyResult {
    return fitClassifier(this.workspace(), resolveOptions(classifySchema, options));
  }

  /** Scores five ways of ordering the loaded cells, and any pseudotimes in the metadata. */
  compare(options: CompareOptions): ComparisonResult {
    return compareOrderings(this.workspace(), resolveOptions(compareSchema, options));
  }

  /** Scores ways of finding the genes that follow time, on simulations of its own. Loaded data stay as they are. */
  compareGeneFinding(options: GeneFindingOptions = {}): GeneFindingResult {
    return compareGeneFinding(this.engine, resolveOptions(geneFindingSchema, options));
  }

  /** Places the loaded cells with a saved model: the text of model.json, or a result's `model`. */
  project(model: string | object, options: ProjectOptions = {}): ProjectionResult {
    return project(this.workspace(), readModel(model), resolveOptions(projectSchema, options));
  }

  /** Embeds and clusters cells that have no time labels. */
  embed(options: EmbedOptions = {}): EmbedResult {
    return embedAndCluster(this.workspace(), resolveOptions(embedSchema, options));
  }

  /** The optional steps after a fit of the loaded data. One that fails says why, and the rest stand. */
  followUp(fit: Fit, steps: StepOptions): Promise<Steps> {
    return followUp(this.workspace(), fit, steps);
  }

  /** Projects each of two fits of the loaded data on the other. */
  compareFits(a: Fit, b: Fit, names: [string, string] = ["A", "B"]): FitComparison {
    return compareFits(this.workspace(), [a, b], names);
  }

  /** Any method by its name, and then any steps. */
  async run(recipe: Recipe, onPreview?: (preview: GpPreview) => void): Promise<Run> {
    const { method, steps: wanted, model } = recipe;
    const options = recipe.options as GpOptions;
    const steps = wanted && withDefaults(wanted);
    if (options.genes === "transcription-factors") await loadTranscriptionFactors();
    const result = {
      ordinal: () => this.ordinal(options),
      gp: () => this.gp(options, onPreview),
      classify: () => this.classify(options),
      compare: () => this.compare(options),
      "compare-genes": () => this.compareGeneFinding(recipe.options),
      embed: () => this.embed(options),
      project: () => this.project(model ?? {}, options),
    }[method]();
    return {
      recipe: { method, options: result.options, steps, model },
      result,
      steps: steps && isFit(result) ? await this.followUp(result, steps) : undefined,
    };
  }

  /** Adds a column, with a value for each loaded cell. Labels made from the expression need a name like celldial_x. */
  annotate({ name, values }: Annotation): DataOverview {
    const { dataset } = this.workspace();
    if (values.length !== dataset.cells.length)
      throw new CelldialError("bad-option", "A column needs a value for each loaded cell.");
    if (dataset.columns.some((column) => column.name === name))
      throw new CelldialError("bad-option", `There is a column ${quote(name)} already.`);
    dataset.columns.push({ name, values: [...values] });
    return overviewOf(this.engine, dataset);
  }

  /** Loads a project's data again: its files or its simulation, and the columns that were made. */
  async restore({ input, simulation, annotations }: DataSource, files: InputFile[]): Promise<DataOverview> {
    const overview = simulation ? this.simulate(simulation) : await this.load(files, input);
    return annotations.reduce((_, column) => this.annotate(column), overview);
  }

  /** The names, sizes and hashes by which a project knows its files. */
  async recordFiles(files: InputFile[]): Promise<FileRecord[]> {
    const watch = this.watcherOf(files);
    const records: FileRecord[] = [];
    for (const file of files) records.push(await recordOf(file, watch));
    return records;
  }

  /** The position among `files` of each file of a project. */
  findFiles(records: FileRecord[], files: InputFile[]): Promise<number[]> {
    return findRecorded(records, files, this.watcherOf(files));
  }

  /** A column or a gene, for the cells of a result with these options. */
  colouring(name: string, options: CourseSettings | EmbedSettings): Colouring {
    return this.engine.step("gene", () => colouringOf(this.workspace(), name, { ...NO_LABELS, ...options }));
  }

  /** Genes whose ID or symbol contains `text`, best match first. */
  searchGenes(text: string, most = 10): { id: string; symbol?: string }[] {
    return searchGenes(this.workspace().dataset.genes, text, most);
  }

  /** Any gene, by ID or symbol, along the pseudotime of a result from the loaded data. */
  geneProfile(name: string, { options, cells, posterior }: Pseudotime): GeneProfile {
    const workspace = this.workspace();
    const [gene] = geneFinder(workspace.dataset.genes)(name);
    if (gene === undefined) throw new CelldialError("no-genes", `There is no gene ${quote(name)} in the data.`);
    const { expression } = valuesOf(workspace, { options, cells });
    return this.engine.step("gene", () => {
      if (!posterior) return trendProfiles(workspace, expression, [gene], cells)[0];
      const profiles = profilesOf(workspace, expression, Int32Array.of(gene), posterior);
      return geneProfile(workspace, expression, gene, cells.levels, () =>
        curveOf(profiles, 0, posterior.times, cells.pseudotime),
      );
    });
  }

  /** Kendall's τ-b between two orders of the same cells. */
  kendallTau(a: Float32Array, b: Float32Array): number {
    if (a.length !== b.length)
      throw new CelldialError("bad-option", "The two orders differ in their numbers of cells.");
    return this.engine.core.kendallTau(a, b);
  }

  /** Frees the memory and ends the threads. */
  dispose(): void {
    if (this.disposed) return;
    this.disposed = true;
    this.release();
    this.engine.stop();
  }

  private workspace(): Workspace {
    if (!this.dataset)
      throw new CelldialError("bad-option", this.disposed ? "The analysis has been disposed of." : "Load data first.");
    return { engine: this.engine, dataset: this.dataset, cache: this.cache };
  }

  private watcherOf(files: InputFile[]): (bytes: number) => void {
    const total = files.reduce((sum, { size }) => sum + size, 0);
    let done = 0;
    return (bytes) => {
      done += bytes;
      this.engine.asPartOf("checking files", done / total, () => this.engine.step("checking files", () => {}));
    };
  }

  private adopt(dataset: Dataset): DataOverview {
    this.release();
    this.dataset = dataset;
    return overviewOf(this.engine, dataset);
  }

  private release(): void {
    this.cache.clear();
    this.dataset?.matrix.delete();
    this.dataset = undefined;
  }
}
