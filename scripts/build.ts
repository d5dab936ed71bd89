import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, globSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { buildServer } from "./build-server.ts";
import { copyVendor } from "./copy-vendor.ts";

const root = path.resolve(import.meta.dirname, "..");
const stampPath = path.join(root, ".next", "vitrine-sources");

/** A hash of all that the pages are built from. */
function hashSources() {
  const patterns = [
    "{app,components,lib/client,lib/contract,lib/formats,lib/next}/**",
    "lib/*.ts",
    "*.config.*",
    "package.json",
    "scripts/copy-*",
  ];
  const hash = createHash("sha256");
  for (const file of globSync(patterns, { cwd: root, exclude: ["**/*.test.*"] }).sort()) {
    const fullPath = path.join(root, file);
    if (statSync(fullPath).isFile()) hash.update(file).update(readFileSync(fullPath));
  }
  return hash.digest("hex");
}

/** Builds the server, which takes a moment, and the pages, which `ifStale` skips when their sources are unchanged. */
export async function build({ ifStale = false } = {}) {
  await buildServer();
  const sources = hashSources();
  if (ifStale && existsSync(stampPath) && readFileSync(stampPath, "utf8") === sources) return;

  console.error("Building the pages. This takes a minute or two, once.");
  rmSync(stampPath, { force: true });
  await copyVendor();
  execFileSync(process.execPath, [createRequire(import.meta.url).resolve("next/dist/bin/next"), "build"], {
    cwd: root,
    // Standard output stays clear for `npm pack`, which prints the tarball's name there.
    stdio: ["ignore", 2, 2],
    env: { ...process.env, NEXT_TELEMETRY_DISABLED: "1", NODE_ENV: "production" },
  });
  writeFileSync(stampPath, sources);
}

if (import.meta.main) await build({ ifStale: process.argv.includes("--if-stale") });
