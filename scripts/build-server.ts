import { rm } from "node:fs/promises";
import path from "node:path";
import { build } from "esbuild";
import { copyFonts } from "./copy-fonts.ts";
import { lightenIfc } from "./lighten-ifc.ts";

const root = path.resolve(import.meta.dirname, "..");

/** Bundles our own server code into dist/, because Node strips no types under node_modules. */
export async function buildServer() {
  await rm(path.join(root, "dist"), { recursive: true, force: true });
  await copyFonts(root);
  await build({
    absWorkingDir: root,
    entryPoints: {
      cli: "lib/server/cli.ts",
      agent: "lib/agent-kit/define-agent.ts",
      client: "lib/node-client/vitrine-client.ts",
      worker: "lib/workers/worker.ts",
    },
    outdir: "dist",
    bundle: true,
    splitting: true,
    packages: "external",
    platform: "node",
    format: "esm",
    target: "node24",
    logLevel: "warning",
    plugins: [lightenIfc],
  });
}

if (import.meta.main) await buildServer();
