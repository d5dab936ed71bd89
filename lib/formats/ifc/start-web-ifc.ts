import { createRequire } from "node:module";
import path from "node:path";
import { setFlagsFromString } from "node:v8";
import { IfcAPI, LogLevel } from "web-ifc";

const wasmFolder = path.dirname(createRequire(import.meta.url).resolve("web-ifc")) + path.sep;

/** About how many bytes of a function's WebAssembly V8 runs before it optimises the function. */
const TIERING_BUDGET = { v8: 13_000_000, ours: 200_000_000 };

/**
 * A new instance of web-ifc. With V8's own budget, optimising it costs several times what a small model takes to build.
 * An instance reads the flag as it is made, and any flag that stayed changed would void V8's caches of JavaScript.
 */
export async function startWebIfc(): Promise<IfcAPI> {
  const api = new IfcAPI();
  api.SetWasmPath(wasmFolder, true);
  setFlagsFromString(`--wasm-tiering-budget=${TIERING_BUDGET.ours}`);
  await api.Init().finally(() => setFlagsFromString(`--wasm-tiering-budget=${TIERING_BUDGET.v8}`));
  api.SetLogLevel(LogLevel.LOG_LEVEL_OFF);
  return api;
}
