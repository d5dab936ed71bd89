import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import type { Plugin } from "esbuild";

const { resolve } = createRequire(import.meta.url);

/** Each pattern must match, so that a new release of the library fails the build and not a user's model. */
function edit(source: string, ...edits: [RegExp, string][]) {
  return edits.reduce((text, [pattern, replacement]) => {
    const edited = text.replace(pattern, replacement);
    if (edited === text) throw new Error(`Nothing matches ${pattern}. Update scripts/lighten-ifc.ts.`);
    return edited;
  }, source);
}

/** web-ifc for Node as an ES module, without the classes through which it reads and writes single entities. */
async function lightWebIfc() {
  const source = await readFile(resolve("web-ifc"), "utf8");
  const exported = /^__export\(web_ifc_api_exports, {.*?^module\.exports = .*?$/ms;
  const names = [...(exported.exec(source)?.[0] ?? "").matchAll(/(\w+): \(\) => (\w+)/g)];
  return edit(
    source,
    [
      /^"use strict";/,
      `import { createRequire } from "node:module";
      var require = createRequire(import.meta.url), __dirname = import.meta.dirname, IFC2X3, IFC4, IFC4X3;`,
    ],
    [exported, `export { ${names.map(([, name, local]) => `${local} as ${name}`)} };`],
    [/^0 && \(module\.exports = .*/ms, ""],
    [/^FromRawLineData\[\d\] = .*?(?=^SchemaNames\[|^\/\/ dist\/helpers)/gms, ""],
    [/^var require_web_ifc_mt = .*?(?=^\/\/ dist\/web-ifc-node)/ms, ""],
    // Its second geometry kernel is needed only where a Boolean operation fails.
    [/^var geokernel = require_geokernel\(\);\n(.*)geokernel\.webifcBool/m, "$1require_geokernel().webifcBool"],
  );
}

/** Fragments without what it does as it loads, which would keep its whole viewer in the bundle. */
async function lightFragments(file: string) {
  const classWithStatics =
    /^(?:const _\w+ = )?class (\w+) .*\n(?:[ \t].*\n|\n)*};?\n(?:__publicField\((?:.*\n)+?(?=[^\s\])}]))+/gm;
  return edit(
    await readFile(file, "utf8"),
    [classWithStatics, "const $1 = /* @__PURE__ */ (() => {\n$&return $1;\n})();\n"],
    [/^const thread = new FragmentsThread.*?^}$/ms, ""],
    [/(class IfcDecoderStream) extends TransformStream (.*?)super\(/s, "$1 $2void ("],
    // Its own zlib. We ask for raw bytes.
    [/^\/\*! pako .*?^var pako = .*?^};$/ms, ""],
    [/WEBIFC\[schema\]/, "schema"],
  );
}

/**
 * web-ifc and fragments are 9 MB of JavaScript, which takes longer to load than a small model takes to convert. This
 * bundles only what a worker runs of them. It also works out the table of product types, so that an index needs neither.
 */
export const lightenIfc: Plugin = {
  name: "lighten-ifc",
  setup(build) {
    build.onResolve({ filter: /^(web-ifc|@thatopen\/fragments|three(\/.*)?)$/ }, ({ path, importer }) => {
      if (path === "web-ifc") return { path, namespace: path };
      if (path.startsWith("three") && !/@thatopen|three[\\/]examples/.test(importer)) return undefined;
      const file = resolve(path === "three" ? "three/src/Three.js" : path);
      return { path: file.replace(/\.cjs$/, ".mjs"), sideEffects: false };
    });
    build.onLoad({ filter: /./, namespace: "web-ifc" }, async () => ({ contents: await lightWebIfc() }));
    build.onLoad({ filter: /@thatopen[\\/]fragments/ }, async ({ path }) => ({ contents: await lightFragments(path) }));
    build.onLoad({ filter: /[\\/]ifc[\\/]product-types\.ts$/ }, async ({ path }) => ({
      contents: JSON.stringify({ ...(await import(pathToFileURL(path).href)) }),
      loader: "json",
    }));
  },
};
