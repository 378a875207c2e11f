import { transferHandlers } from "comlink";
import { CelldialError, type Fault } from "../../lib/errors.ts";

type Thrown = { value: unknown };

/** Comlink keeps only an error's message. This carries a fault whole, and must run on both sides. */
export function carryFaults(): void {
  const standard = transferHandlers.get("throw");
  if (!standard) return;
  transferHandlers.set("throw", {
    canHandle: standard.canHandle,
    serialize(thrown) {
      const { value } = thrown as Thrown;
      return value instanceof CelldialError ? [{ fault: { ...value } }, []] : standard.serialize(thrown);
    },
    deserialize(carried) {
      const { fault } = carried as { fault?: Fault };
      if (fault) throw new CelldialError(fault.code, fault.reason, fault);
      return standard.deserialize(carried);
    },
  });
}
