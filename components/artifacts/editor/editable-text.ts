import { formatBytes } from "@/lib/client/format";

const MAX_EDITED_BYTES = 2 * 2 ** 20;

/** The editor works on `\n` and no byte order mark. `encode` puts back what the file had. */
export type EditableText = { text: string; encode(text: string): string };

export async function readEditableText(response: Response): Promise<EditableText> {
  if (Number(response.headers.get("Content-Length")) > MAX_EDITED_BYTES) {
    await response.body?.cancel();
    throw new Error(`Files over ${formatBytes(MAX_EDITED_BYTES)} cannot be edited here. Download this one to edit it.`);
  }
  const original = decode(await response.arrayBuffer());
  const mark = original.startsWith("\ufeff") ? "\ufeff" : "";
  const lineEnd = /\r\n?|\n/.exec(original)?.[0] ?? "\n";
  return {
    text: original.slice(mark.length).replace(/\r\n?/g, "\n"),
    encode: (text) => mark + text.replaceAll("\n", lineEnd),
  };
}

function decode(bytes: ArrayBuffer): string {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch (cause) {
    throw new Error("This file is not UTF-8, so saving it here would lose characters. Download it to edit it.", {
      cause,
    });
  }
}
