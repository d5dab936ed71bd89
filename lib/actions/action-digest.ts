import { hash } from "node:crypto";
import type { ActionRow } from "@/db/schema/actions";

/** What an approval is bound to. The preview holds the final texts and the hashes of the files. */
export const actionDigest = ({ tool, args, preview }: Pick<ActionRow, "tool" | "args" | "preview">) =>
  hash("sha256", JSON.stringify([tool, args, preview]));
