import type { z } from "zod";
import { AppError } from "@/lib/errors";

/** Some models fill in every field, with `""`, `[]`, `{}` or `false` where they mean none. */
const isBlank = (value: unknown) =>
  value === "" || value === false || (typeof value === "object" && Object.keys(value ?? {}).length === 0);

/**
 * The given selectors without the blank ones. A selector that this file's format would ignore is refused, since the
 * result would answer another question than the one asked.
 */
export function takeSelectors(given: Record<string, unknown>, taken: z.ZodRawShape, fileName: string) {
  const meant = Object.entries(given).filter(
    ([name, value]) => value !== undefined && !isBlank(value) && (name in taken || name !== "offset" || value !== 0),
  );
  const foreign = meant.map(([name]) => name).filter((name) => !(name in taken));
  if (foreign.length === 0) return Object.fromEntries(meant);
  const quoted = (names: string[]) => names.map((name) => `\`${name}\``).join(", ");
  const takes = quoted(Object.keys(taken)) || "no selectors";
  throw new AppError("invalid_request", `${quoted(foreign)} cannot be used with "${fileName}", which takes ${takes}.`);
}
