import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterAll } from "vitest";

/** Gives new paths in a folder that is removed after the file's tests. With `content`, the file is written too. */
export function scratchFiles() {
  const folder = mkdtempSync(path.join(tmpdir(), "vitrine-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  return (content?) => {
    const file = path.join(folder, crypto.randomUUID());
    if (content !== undefined) writeFileSync(file, content);
    return file;
  };
}
