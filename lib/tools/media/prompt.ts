import { z } from "zod";
import { replaceLinksWithIds } from "@/lib/artifacts/links/link-text";

const MAX_DESCRIPTION_CHARACTERS = 1000;

/** Text that goes to a provider. A link of ours is a credential, so it is taken out. */
export const promptSchema = (maxCharacters: number) =>
  z
    .string()
    .trim()
    .min(1)
    .max(maxCharacters, `Over the limit of ${maxCharacters.toLocaleString("en")} characters.`)
    .overwrite(replaceLinksWithIds);

export const imageSizeSchema = z
  .string()
  .regex(/^(auto|[1-9]\d{2,3}x[1-9]\d{2,3})$/, "must be `auto`, or width and height such as 1792x1024");

/** A file is described by what was asked for, so that a search finds it. */
export const descriptionOf = (prompt: string) => prompt.slice(0, MAX_DESCRIPTION_CHARACTERS).toWellFormed();
