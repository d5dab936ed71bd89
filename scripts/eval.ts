import path from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { buildServer } from "./build-server.ts";

const root = path.resolve(import.meta.dirname, "..");
// Two folders deep, like test/support, whose helpers find their files relative to themselves.
const outfile = path.join(root, "dist", "eval", "main.js");

await buildServer();
await build({
  entryPoints: [path.join(root, "eval", "main.ts")],
  outfile,
  bundle: true,
  packages: "external",
  platform: "node",
  format: "esm",
});
await import(pathToFileURL(outfile).href);
