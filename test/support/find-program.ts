import { existsSync } from "node:fs";
import path from "node:path";

/** The first of these programs that is on the PATH. */
export function findProgram(...names: string[]) {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  return names.flatMap((name) => folders.map((folder) => path.join(folder, name))).find((file) => existsSync(file));
}

export const findChromium = () =>
  process.env.CHROMIUM_PATH ?? findProgram("chromium", "chromium-browser", "google-chrome", "google-chrome-stable");
