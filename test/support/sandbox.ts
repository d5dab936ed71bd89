import { mkdtempSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { createEnvironment } from "../../lib/python/environment.ts";
import { findProgram } from "./find-program.ts";

/** Use with `skipIf(!hasSandbox)`. */
export const hasSandbox = Boolean(findProgram("bwrap") && findProgram("python3"));

/** An environment with only the standard library, which takes no download, as a server's settings. */
export async function bareEnvironment() {
  const directory = path.join(mkdtempSync(path.join(tmpdir(), "vitrine-python-")), "python");
  if (hasSandbox) await createEnvironment("python3", directory, { report() {} });
  return { env: { Python__Directory: directory }, remove: () => rm(path.dirname(directory), { recursive: true }) };
}
