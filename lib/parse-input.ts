import type { z } from "zod";
import { AppError } from "./errors";

const MAX_PROBLEMS = 5;

/** Validates what a caller sent, or throws `invalid_request` naming the fields at fault. */
export function parseInput<Schema extends z.ZodType>(schema: Schema, input: unknown, what: string): z.output<Schema> {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const problems = result.error.issues
    .slice(0, MAX_PROBLEMS)
    .map(({ path, message }) => (path.length > 0 ? `${path.join(".")}: ${message}` : message));
  throw new AppError("invalid_request", `${what} is not valid. ${problems.join("; ")}`);
}
