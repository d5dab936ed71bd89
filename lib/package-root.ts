import { findPackageJSON } from "node:module";
import path from "node:path";

/** The folder of Vitrine's package.json, whether this code runs from lib/ or from dist/. */
export const packageRoot = path.dirname(findPackageJSON(import.meta.url) ?? "");
