import { existsSync, readFileSync } from "node:fs";
import path from "node:path";

const folder = path.resolve(import.meta.dirname, "../../../shared/samples");

/** Use with `skipIf(!hasSamples)`: the public samples are not part of the project. */
export const hasSamples = existsSync(path.join(folder, "expected.json"));

export const samplePath = (name) => path.join(folder, name);

/** `[name, expected values]` for each sample whose name starts with `prefix`. */
export function samples(prefix = "") {
  if (!hasSamples) return [];
  const expected = JSON.parse(readFileSync(samplePath("expected.json"), "utf8"));
  return Object.entries(expected).filter(([name]) => name.startsWith(prefix));
}
