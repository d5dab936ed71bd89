import { cp, rm } from "node:fs/promises";
import path from "node:path";

const root = path.resolve(import.meta.dirname, "..");

/** Files and folders that the browser loads by URL: `from` is under node_modules, `to` under /vendor/. */
const vendorFiles: { from: string; to: string }[] = [
  { from: "@thatopen/fragments/dist/Worker/worker.min.mjs", to: "fragments/worker.mjs" },
  { from: "pdfjs-dist/legacy/build/pdf.worker.min.mjs", to: "pdfjs/pdf.worker.min.mjs" },
  { from: "pdfjs-dist/web/images", to: "pdfjs/images" },
  ...["cmaps", "iccs", "standard_fonts", "wasm"].map((name) => ({ from: `pdfjs-dist/${name}`, to: `pdfjs/${name}` })),
];

export async function copyVendor() {
  const target = path.join(root, "public/vendor");
  await rm(target, { recursive: true, force: true });
  for (const { from, to } of vendorFiles) {
    await cp(path.join(root, "node_modules", from), path.join(target, to), { recursive: true });
  }
}

if (import.meta.main) await copyVendor();
