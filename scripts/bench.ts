import { mkdir, readdir } from "node:fs/promises";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { buildServer } from "./build-server.ts";

// Runs every bench/*.bench.ts in turn, or only those named: `npm run bench -- mesh`.
const root = path.resolve(import.meta.dirname, "..");
const wanted = process.argv.slice(2);
const names = (await readdir(path.join(root, "bench")))
  .filter((file) => file.endsWith(".bench.ts"))
  .map((file) => path.basename(file, ".bench.ts"))
  .filter((name) => wanted.length === 0 || wanted.includes(name));

await buildServer();
// Two folders deep, like test/support, whose helpers find their files relative to themselves.
const outdir = path.join(root, "dist", "bench");
await mkdir(outdir, { recursive: true });
for (const name of names) {
  const outfile = path.join(outdir, `${name}.js`);
  await build({
    entryPoints: [path.join(root, "bench", `${name}.bench.ts`)],
    outfile,
    bundle: true,
    packages: "external",
    platform: "node",
    format: "esm",
  });
  console.log(`\n${name}`);
  await import(pathToFileURL(outfile).href);
}
