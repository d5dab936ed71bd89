import { copyFile, mkdtemp, rm } from "node:fs/promises";
import { findPackageJSON } from "node:module";
import path from "node:path";
import { createWorker, OEM } from "tesseract.js";
import { AppError } from "@/lib/errors";

const englishFolder = path.dirname(findPackageJSON("@tesseract.js-data/eng", import.meta.url) ?? "");
const ENGLISH = path.join(englishFolder, "4.0.0_best_int", "eng.traineddata.gz");

/** Starts Tesseract with English and the given `.traineddata` files. It wants them in one folder, made at `scratchPath`. */
export async function openRecognizer(languageFiles: string[], scratchPath: string) {
  const langPath = await mkdtemp(scratchPath);
  const files = new Map([ENGLISH, ...languageFiles].map((file) => [path.basename(file).split(".")[0], file]));
  const failed = Promise.withResolvers<never>();
  try {
    for (const [code, file] of files) await copyFile(file, path.join(langPath, `${code}.traineddata`));
    const options = { langPath, gzip: false, cacheMethod: "none", errorHandler: failed.reject };
    // The first language is the one that Tesseract prefers, and an admin adds those that are in use.
    const languages = [...files.keys()].reverse().join("+");
    const worker = await Promise.race([createWorker(languages, OEM.LSTM_ONLY, options), failed.promise]);
    await worker.setParameters({ debug_file: "/dev/null" });
    return worker;
  } catch (cause) {
    throw new AppError("unavailable", "OCR could not start. An admin should check Ocr__LanguageFiles.", { cause });
  } finally {
    await rm(langPath, { recursive: true });
  }
}
