import type * as z from "zod";
import { classifySchema, compareSchema, gpSchema, ordinalSchema } from "../../lib/options/schemas.ts";

export type Method = "ordinal" | "gp" | "classify" | "compare";

export const METHODS: Record<Method, { name: string; about: string; schema: z.ZodObject }> = {
  ordinal: { name: "Ordinal", about: "A short list of genes that puts the labels in order.", schema: ordinalSchema },
  gp: {
    name: "Gaussian process",
    about: "A time and an interval for each cell, within its label too.",
    schema: gpSchema,
  },
  classify: { name: "Classifier", about: "The best guess of each cell's label.", schema: classifySchema },
  compare: { name: "Compare methods", about: "Which way of ordering suits these data.", schema: compareSchema },
};
