export * from "../index.ts";
export { openFiles, writeFiles } from "./files.ts";
