// `npm run test:install`: installs the package in empty folders, from its tarball and from this repository's last
// commit, and has each do the main job. `-- tarball` or `-- git` checks only one.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { doMainJob } from "./main-job.ts";

const root = path.resolve(import.meta.dirname, "../..");
const scratch = mkdtempSync(path.join(tmpdir(), "vitrine-install-"));

/** A user's environment: nothing of this checkout, so not its Node either. */
const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^(npm_(?!config_(registry|cache|userconfig)$)|INIT_CWD$|NODE$)/.test(name),
    ),
  ),
  PATH: process.env.PATH.split(path.delimiter)
    .filter((folder) => !folder.includes("node_modules"))
    .join(path.delimiter),
};
const run = (cwd, program, ...args) =>
  execFileSync(program, args, { cwd, env, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] }).trim();

const sources = {
  tarball: () => path.join(scratch, run(root, "npm", "pack", "--silent", "--pack-destination", scratch)),
  git: () => `git+${pathToFileURL(root)}#${run(root, "git", "rev-parse", "HEAD")}`,
};

try {
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(sources)) {
    const folder = path.join(scratch, name);
    mkdirSync(folder);
    writeFileSync(path.join(folder, "package.json"), '{ "type": "module" }');
    console.log(run(folder, "npm", "install", "--no-audit", "--no-fund", "--prefer-offline", sources[name]()));

    cpSync(path.join(import.meta.dirname, "agent.ts"), path.join(folder, "agent.ts"));
    run(
      folder,
      process.execPath,
      path.join(root, "node_modules/typescript/bin/tsc"),
      "--noEmit",
      "--strict",
      "--module",
      "nodenext",
      "agent.ts",
    );
    await doMainJob(folder, env);
    console.log(`Installed from ${name}: the main job ran`);
    rmSync(folder, { recursive: true });
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
