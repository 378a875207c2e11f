export type ErrorCode =
  | "ambiguous-input"
  | "bad-labels"
  | "bad-model"
  | "bad-option"
  | "bad-project"
  | "cancelled"
  | "malformed-file"
  | "missing-values"
  | "no-genes"
  | "not-converged"
  | "too-few-cells"
  | "too-large"
  | "unmatched-cells"
  | "unreadable-file"
  | "unsupported-input";

/** An option that would settle the matter. The command line names its flag, and the page offers its choices. */
export interface Remedy {
  option: string;
  choices?: string[];
}

export interface Place {
  file?: string;
  line?: number;
}

export interface Fault extends Place {
  code: ErrorCode;
  reason: string;
  remedy?: Remedy;
}

/** A fault that the user can act on. Any other error is a bug in celldial. */
export class CelldialError extends Error {
  override readonly name = "CelldialError";
  readonly code: ErrorCode;
  readonly reason: string;
  readonly file?: string;
  readonly line?: number;
  readonly remedy?: Remedy;

  constructor(code: ErrorCode, reason: string, { file, line, remedy }: Place & { remedy?: Remedy } = {}) {
    const place = [file, line && `line ${line}`].filter(Boolean).join(", ");
    super(place ? `${place}: ${reason}` : reason);
    this.code = code;
    this.reason = reason;
    this.file = file;
    this.line = line;
    this.remedy = remedy;
  }
}

/** Why an optional part could not be done. */
export type Failure = Pick<Fault, "code" | "remedy"> & { message: string };

/** A fault as plain data. Cancelling, and a bug, stop everything and so are thrown on. */
export function failureOf(error: unknown): Failure {
  if (!(error instanceof CelldialError) || error.code === "cancelled") throw error;
  return { code: error.code, message: error.message, remedy: error.remedy };
}
