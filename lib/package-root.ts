import { createRequire, findPackageJSON } from "node:module";
import path from "node:path";

const manifestPath = findPackageJSON(import.meta.url) ?? "";

/** The folder of Vitrine's package.json, whether this code runs from lib/ or from dist/. */
export const packageRoot = path.dirname(manifestPath);

export const packageVersion: string = createRequire(manifestPath)(manifestPath).version;
