#!/usr/bin/env node
import { createRequire } from "node:module";
import path from "node:path";

const REQUIRED_MAJOR = 24;

/** The Node that is installed with Vitrine, unless its install script was not allowed to run. */
function bundledNode() {
  const require = createRequire(import.meta.url);
  for (const name of [
    "node",
    `node-${process.platform}-${process.arch}`,
    `node-bin-${process.platform}-${process.arch}`,
  ]) {
    try {
      return require.resolve(path.posix.join(name, "bin", process.platform === "win32" ? "node.exe" : "node"));
    } catch {}
  }
}

if (Number.parseInt(process.versions.node, 10) >= REQUIRED_MAJOR) {
  await import("../dist/cli.js");
} else {
  const node = bundledNode();
  if (!node) {
    console.error(
      `Vitrine needs Node ${REQUIRED_MAJOR} or later, and this is ${process.version}. Install a newer Node, or run ` +
        "`npm install-scripts approve node && npm rebuild node` to use the one that comes with Vitrine.",
    );
    process.exit(1);
  }
  const { spawn } = await import("node:child_process");
  // The channel closes when this launcher dies, even by SIGKILL, and the server then stops too.
  const child = spawn(node, process.argv.slice(1), { stdio: ["inherit", "inherit", "inherit", "ipc"] });
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => child.kill(signal));
  child.on("exit", (code) => process.exit(code ?? 1));
}
