import type { MessageRow } from "@/db/schema/conversations";

export const markdownOf = ({ parts }: Pick<MessageRow, "parts">) =>
  parts.flatMap((part) => (part.type === "text" ? [part.text] : [])).join("\n\n");

/** Text that Markdown shows as it is, on one line. */
export const escapeMarkdown = (text: string) => text.replace(/\s+/g, " ").replace(/[\\`*_[\]<>&~#]/g, "\\$&");
