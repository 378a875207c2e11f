export * from "./data.ts";
export * from "./methods.ts";
export * from "./simulation.ts";
export * from "./steps.ts";
