import type { Reference } from "../wasm/index.ts";
import { type ClassifyResult, fitClassifier } from "./classify/fit.ts";
import { compareGeneFinding, type GeneFindingResult } from "./compare/gene-finding.ts";
import { type ComparisonResult, compareOrderings } from "./compare/orderings.ts";
import { Engine, type EngineOptions } from "./engine.ts";
import { CelldialError } from "./errors.ts";
import { fitGp, type GpPreview, type GpResult } from "./gp/fit.ts";
import { curveOf, type GridPosterior, profilesOf } from "./gp/profiles.ts";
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
  type GeneFindingOptions,
  type GpOptions,
  geneFindingSchema,
  gpSchema,
  type InputOptions,
  inputSchema,
  type LabelOptions,
  type LabelSettings,
  labelSchema,
  type OrdinalOptions,
  ordinalSchema,
  type PreprocessSettings,
  type ProjectOptions,
  projectSchema,
  type SimulationOptions,
  simulationSchema,
} from "./options/schemas.ts";
import { fitOrdinal, type OrdinalResult } from "./ordinal/fit.ts";
import type { OutputFile } from "./output/files.ts";
import { type GeneProfile, geneProfile, trendProfiles } from "./pipeline/gene-profile.ts";
import { geneFinder, searchGenes } from "./pipeline/genes.ts";
import { StepCache } from "./pipeline/step-cache.ts";
import { courseSteps } from "./pipeline/supervised.ts";
import { designStep, type Workspace } from "./pipeline/workspace.ts";
import { referenceOf, simulateDataset, simulationFiles } from "./simulate/simulate.ts";
import { quote } from "./text.ts";

/** The parts of a result that genes are drawn along. */
export interface Pseudotime {
  options: LabelSettings & PreprocessSettings;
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

  /** Genes whose ID or symbol contains `text`, best match first. */
  searchGenes(text: string, most = 10): { id: string; symbol?: string }[] {
    return searchGenes(this.workspace().dataset.genes, text, most);
  }

  /** Any gene, by ID or symbol, along the pseudotime of a result from the loaded data. */
  geneProfile(name: string, { options, cells, posterior }: Pseudotime): GeneProfile {
    const workspace = this.workspace();
    const [gene] = geneFinder(workspace.dataset.genes)(name);
    if (gene === undefined) throw new CelldialError("no-genes", `There is no gene ${quote(name)} in the data.`);
    const { design, normalised } = courseSteps(workspace, options);
    if (design.value.cells.length !== cells.pseudotime.length)
      throw new CelldialError("bad-option", "The result is not from the loaded data.");
    const { expression } = normalised.value;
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
