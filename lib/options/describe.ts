import * as z from "zod";

export type OptionKind = "choice" | "number" | "switch" | "text" | "list" | "groups" | "filters";

/** An option as a flag, a form field or a row of the reference needs it. */
export interface OptionDescription {
  name: string;
  title: string;
  help: string;
  kind: OptionKind;
  required: boolean;
  /** How a value is written after the flag. */
  placeholder: string;
  fallback?: unknown;
  choices?: string[];
  minimum?: number;
  maximum?: number;
}

type Property = z.core.JSONSchema.JSONSchema;

function kindOf({ type, items, enum: choices }: Property): OptionKind {
  if (choices) return "choice";
  if (type === "boolean") return "switch";
  if (type === "string") return "text";
  if (type !== "array") return "number";
  const itemType = (items as Property).type;
  if (itemType === "object") return "filters";
  return itemType === "array" ? "groups" : "list";
}

export function describeOptions(schema: z.ZodObject): OptionDescription[] {
  const { properties, required = [] } = z.toJSONSchema(schema, { io: "input" });
  return Object.entries(properties as Record<string, Property>).map(([name, property]) => ({
    name,
    title: property.title ?? name,
    help: property.description ?? "",
    kind: kindOf(property),
    required: required.includes(name),
    placeholder: property.enum?.join("|") ?? String(property.value ?? (property.type === "integer" ? "N" : "X")),
    fallback: Array.isArray(property.default) ? undefined : property.default,
    choices: property.enum?.map(String),
    minimum: property.minimum,
    maximum: property.maximum,
  }));
}
