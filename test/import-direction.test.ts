import { globSync, readFileSync } from "node:fs";
import path from "node:path";
import { expect, it } from "vitest";

/** From the top down. A folder may import from its own line and those below; a bare name is a folder of lib/. */
const layers = [
  ["server", "agent-kit"],
  ["node-client"],
  ["api", "next"],
  ["mcp-server"],
  ["chat"],
  ["tools"],
  ["mcp-client", "search"],
  ["agents", "delivery", "admin", "models", "views"],
  ["actions"],
  ["projects"],
  ["artifacts"],
  ["access"],
  ["auth", "python", "resolver", "workers"],
  ["platform"],
  ["storage", "db"],
  ["formats"],
  ["contract", "shared"],
];
/** These run in the browser, so they reach nothing of the server. */
const browserLayers = [["app"], ["next"], ["components"], ["client"], ["formats"], ["contract", "shared"]];

function folderOf(file) {
  const [top, name, ...rest] = file.split("/");
  return top !== "lib" ? top : rest.length > 0 ? name : "shared";
}

function mayImport(from, to) {
  return [layers, browserLayers].some((stack) => {
    const [above, below] = [from, to].map((folder) => stack.findIndex((layer) => layer.includes(folder)));
    return above >= 0 && below >= above;
  });
}

/** The same for the folders of components/. */
const componentLayers = [
  ["shell"],
  ["admin", "settings", "auth", "projects", "delivery"],
  ["chat", "library"],
  ["artifacts"],
  ["viewers"],
  ["markdown"],
  ["ui"],
];

const files = globSync("{app,components,db,lib}/**/*.{ts,tsx}", { exclude: ["**/*.test.*"] });
const imports = files.flatMap((file) =>
  [...readFileSync(file, "utf8").matchAll(/(import type [^;]*?)?(?:from |import\()"(@\/|\.)([^"]*)"/g)]
    // `Services` and the schema name the types of what they hold; nothing is loaded for that.
    .filter(([, isType]) => !(isType && ["platform", "db"].includes(folderOf(file))))
    // The browser's client is typed from the routes, and loads nothing of them.
    .filter(([, isType]) => !(isType && file === "lib/client/endpoints.ts"))
    .map(([, , start, rest]) => [file, start === "." ? path.posix.join(file, "..", `.${rest}`) : rest]),
);
const componentImports = imports.filter((pair) => pair.every((file) => file.startsWith("components/")));
const componentFolderOf = (file) => file.split("/")[1];

/** A path of folders that leads back to its start, if there is one. */
function findRing(pairs, folderOfFile) {
  const edges = pairs.map((pair) => pair.map(folderOfFile)).filter(([from, to]) => from !== to);
  const targets = Map.groupBy(edges, ([from]) => from);
  const cleared = new Set();
  function visit(folder, trail) {
    if (trail.includes(folder)) return [...trail.slice(trail.indexOf(folder)), folder];
    if (cleared.has(folder)) return undefined;
    for (const [, target] of targets.get(folder) ?? []) {
      const ring = visit(target, [...trail, folder]);
      if (ring) return ring;
    }
    cleared.add(folder);
  }
  return [...targets.keys()].map((folder) => visit(folder, [])).find(Boolean);
}

it("imports run one way", () => {
  expect(imports.length).toBeGreaterThan(files.length);
  expect(imports.filter(([file, target]) => !mayImport(folderOf(file), folderOf(target)))).toEqual([]);
});

it("the platform does not even name the types of the features above it", () => {
  const sources = globSync("lib/platform/*.ts").map((file) => readFileSync(file, "utf8"));
  const named = sources.flatMap((source) => [...source.matchAll(/from "@\/lib\/([\w-]+)\//g)].map(([, name]) => name));
  expect(named.filter((name) => !mayImport("workers", name))).toEqual([]);
});

it("imports run one way between the folders of components", () => {
  const layerOf = (file) => componentLayers.findIndex((layer) => layer.includes(componentFolderOf(file)));
  expect(componentImports.length).toBeGreaterThan(0);
  expect(componentImports.filter(([file, target]) => layerOf(file) < 0 || layerOf(target) < layerOf(file))).toEqual([]);
});

it("folders of one layer make no ring", () => {
  expect(
    findRing(
      [
        ["a", "b"],
        ["b", "c"],
        ["c", "b"],
      ],
      String,
    ),
  ).toEqual(["b", "c", "b"]);
  expect(findRing(imports, folderOf)).toBeUndefined();
  expect(findRing(componentImports, componentFolderOf)).toBeUndefined();
});

// Zod is large, and its probe for `eval` breaks the pages' CSP.
it("pages take only types from the contract's schemas", () => {
  const loaded = globSync("{app,components,lib/client}/**/*.{ts,tsx}", { exclude: ["**/*.test.*"] }).flatMap((file) =>
    [...readFileSync(file, "utf8").matchAll(/^import (?!type )[^;]*"@\/(lib\/contract\/[^"]*)"/gm)].map(
      ([, target]) => [file, target],
    ),
  );
  expect(loaded.length).toBeGreaterThan(0);
  expect(loaded.filter(([, target]) => readFileSync(`${target}.ts`, "utf8").includes('from "zod"'))).toEqual([]);
});
