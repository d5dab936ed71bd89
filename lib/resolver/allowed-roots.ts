import { access, constants, realpath, stat } from "node:fs/promises";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { AppError } from "../errors";

export type Roots = {
  allowedRoots: readonly string[];
  /** Out of reach even inside an allowed root. */
  forbiddenRoots: readonly string[];
};

function isInside(folder: string, file: string): boolean {
  const relative = path.relative(folder, file);
  return relative.split(path.sep)[0] !== ".." && !path.isAbsolute(relative);
}

export function pathOfFileUri(uri: string): string {
  try {
    return fileURLToPath(uri);
  } catch (cause) {
    throw new AppError("invalid_request", "A file URI looks like file:///folder/name, with no host.", { cause });
  }
}

/** The real path of a readable file, with symbolic links and `..` resolved before the roots are compared. */
export async function resolveLocalFile(uri: string, { allowedRoots, forbiddenRoots }: Roots): Promise<string> {
  if (allowedRoots.length === 0) {
    throw new AppError("forbidden", "Local files are refused until Artifacts__FileAllowedRoots names their folder.");
  }
  const file = await realLocation(pathOfFileUri(uri));
  if (!(await isUnderAny(allowedRoots, file)) || (await isUnderAny(forbiddenRoots, file))) {
    throw new AppError("forbidden", "This file lies outside the folders that Artifacts__FileAllowedRoots allows.");
  }
  try {
    await access(file, constants.R_OK);
    if ((await stat(file)).isFile()) return file;
  } catch (cause) {
    throw new AppError("unreadable_file", `${path.basename(file)} is missing or cannot be read.`, { cause });
  }
  throw new AppError("unreadable_file", `${path.basename(file)} is not a regular file.`);
}

export async function isUnderAny(roots: readonly string[], realFile: string): Promise<boolean> {
  const realRoots = await Promise.all(roots.map(realLocation));
  return realRoots.some((root) => isInside(root, realFile));
}

/** Also places a file that does not exist, so that the answer outside the roots never tells whether it does. */
export async function realLocation(file: string): Promise<string> {
  try {
    return await realpath(file);
  } catch {
    const absolute = path.resolve(file);
    const parent = path.dirname(absolute);
    return parent === absolute ? absolute : path.join(await realLocation(parent), path.basename(absolute));
  }
}
