import { MANIFEST_FILE, type Manifest } from "./manifest.ts";
import { deleteAllBut, readRecord, SITE, storeBuild, writeRecord } from "./stored-files.ts";

/** A tab that is still loading, or that waits behind the Back button, is not listed among the open ones. */
const GRACE_MILLISECONDS = 3_600_000;

/** Stored, because the browser stops an idle service worker. */
interface BuildRecord {
  manifests: Record<string, Manifest>;
  /** The version that the host last offered. It may be incomplete, there or here. */
  offered?: string;
  /** The last version that was stored whole, which new tabs get. */
  current?: string;
  /** The version of each tab and worker, by client ID. */
  pins: Record<string, { version: string; lastSeen: number }>;
}

/** Which builds are stored, and which of them each tab runs. */
export class Builds {
  private updating?: Promise<boolean>;

  private constructor(private readonly record: BuildRecord) {}

  static async open(): Promise<Builds> {
    const stored = (await readRecord().catch(() => undefined)) as BuildRecord | undefined;
    return new Builds(stored ?? { manifests: {}, pins: {} });
  }

  get current(): Manifest | undefined {
    return this.record.manifests[this.record.current ?? ""];
  }

  get all(): Manifest[] {
    return Object.values(this.record.manifests);
  }

  of(client: string): Manifest | undefined {
    return this.record.manifests[this.record.pins[client]?.version];
  }

  pin(client: string, { version }: Manifest): void {
    this.record.pins[client] = { version, lastSeen: Date.now() };
  }

  /** Asks the host which build it has. */
  async check(): Promise<"found" | "missing" | "unreachable"> {
    const response = await fetch(SITE + MANIFEST_FILE, { cache: "no-store" }).catch(() => undefined);
    if (!response) return "unreachable";
    const manifest: Partial<Manifest> | undefined = await response.json().catch(() => undefined);
    if (!manifest?.version || !manifest.files?.["index.html"]) return "missing";
    this.record.manifests[manifest.version] = manifest as Manifest;
    this.record.offered = manifest.version;
    return "found";
  }

  get outdated(): boolean {
    return this.record.offered !== this.record.current;
  }

  /** Downloads the offered build, and makes it current if every file matches its hash. */
  update(): Promise<boolean> {
    this.updating ??= this.download()
      .catch(() => false)
      .finally(() => {
        this.updating = undefined;
      });
    return this.updating;
  }

  /** Drops the builds that no tab can still need. */
  async prune(openClients: string[]): Promise<void> {
    const { manifests, pins, current, offered } = this.record;
    for (const [client, pin] of Object.entries(pins)) {
      if (openClients.includes(client)) pin.lastSeen = Date.now();
      else if (Date.now() - pin.lastSeen > GRACE_MILLISECONDS) delete pins[client];
    }
    const needed = [current, offered, ...Object.values(pins).map(({ version }) => version)];
    if (!this.updating) for (const version in manifests) if (!needed.includes(version)) delete manifests[version];
    await this.save();
    await deleteAllBut(() => this.all);
  }

  save(): Promise<void> {
    return writeRecord(this.record);
  }

  private async download(): Promise<boolean> {
    const manifest = this.record.manifests[this.record.offered ?? ""];
    if (!manifest || !(await storeBuild(manifest))) return false;
    this.record.current = manifest.version;
    await this.save();
    return true;
  }
}
