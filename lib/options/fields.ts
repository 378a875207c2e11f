import * as z from "zod";

// Compiling validators at run time would break a strict content security policy.
z.config({ jitless: true });

/** Every option is written here once. Flags, form fields, validation and the reference page derive from it. */
export const about = (title: string, description: string, value?: string) => ({ title, description, value });

export const names = z.array(z.coerce.string<string | number>());

export const seed = z
  .int()
  .min(0)
  .max(2 ** 32 - 1)
  .default(1)
  .meta(about("Seed", "One seed gives one result, on any number of threads."));
