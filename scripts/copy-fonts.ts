import { constants, copyFile, mkdir } from "node:fs/promises";
import path from "node:path";
import { fontFileName, fontList, slideFontList } from "../lib/formats/font-list.ts";

/** Puts the fonts that we use, each with its licence, where the published package carries them. */
export async function copyFonts(root: string) {
  const target = path.join(root, "dist", "fonts");
  await mkdir(target, { recursive: true });
  for (const { family, styles } of [...fontList, ...slideFontList]) {
    const name = family.toLowerCase().replaceAll(" ", "-");
    const source = path.join(root, "node_modules", "@expo-google-fonts", name);
    await copyFile(path.join(source, "LICENSE_FONT"), path.join(target, `${name}.LICENSE`));
    for (const style of styles) {
      const file = fontFileName(family, style);
      await copyFile(path.join(source, style, file), path.join(target, file), constants.COPYFILE_FICLONE);
    }
  }
}
