import { execFileSync } from "node:child_process";
import path from "node:path";

export default function buildIfStale() {
  const script = path.resolve(import.meta.dirname, "../../scripts/build.ts");
  execFileSync(process.execPath, [script, "--if-stale"], { stdio: "inherit" });
}
