import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { packageRoot } from "@/lib/package-root";

export const RELEASED_COMMIT = "9a8903e";

/** A built checkout of the released commit: the one in RELEASED_CHECKOUT, or one that is made once in ~/.cache. */
export function releasedCheckout() {
  if (process.env.RELEASED_CHECKOUT) return path.resolve(process.env.RELEASED_CHECKOUT);
  const folder = path.join(homedir(), ".cache", `vitrine-${RELEASED_COMMIT}`);
  if (existsSync(path.join(folder, ".next", "vitrine-sources"))) return folder;
  mkdirSync(folder, { recursive: true });
  const input = execFileSync("git", ["archive", RELEASED_COMMIT], { cwd: packageRoot, maxBuffer: 2 ** 28 });
  execFileSync("tar", ["-x"], { cwd: folder, input });
  for (const args of [["ci"], ["run", "build"]]) execFileSync("npm", args, { cwd: folder, stdio: ["ignore", 2, 2] });
  return folder;
}
