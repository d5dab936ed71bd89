import { cp, rm } from "node:fs/promises";
import path from "node:path";

const root = path.resolve(import.meta.dirname, "..");

/** Files and folders that the browser loads by URL: `from` is under node_modules, `to` under /vendor/. */
const vendorFiles: { from: string; to: string }[] = [];

export async function copyVendor() {
  const target = path.join(root, "public/vendor");
  await rm(target, { recursive: true, force: true });
  for (const { from, to } of vendorFiles) {
    await cp(path.join(root, "node_modules", from), path.join(target, to), { recursive: true });
  }
}

if (import.meta.main) await copyVendor();
