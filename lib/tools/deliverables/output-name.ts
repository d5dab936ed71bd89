const MAX_NAME_CHARACTERS = 120;

/** A title as a file name that every system can save: `Q1/Q2: costs?` becomes `Q1-Q2 - costs.pdf`. */
export function outputName(title: string, extension: string): string {
  const plain = title
    .replace(new RegExp(`\\.${extension}$`, "i"), "")
    .replaceAll(": ", " - ")
    .replace(/[/\\:|]/g, "-")
    .replace(/[*?"<>]/g, "")
    .replace(/[\s\p{Cc}]+/gu, " ");
  const base = [...plain].slice(0, MAX_NAME_CHARACTERS).join("");
  return `${base.replace(/^[. ]+|[. ]+$/g, "") || "untitled"}.${extension}`;
}
