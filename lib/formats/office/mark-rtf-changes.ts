import { ACCEPTED, TRACKED } from "./spell-out";

const TOKEN = /\\[a-z]+-?\d* ?|\\'..|\\.|[{}]|[^\\{}]+/gis;
const CHANGE = /^\\(deleted|revised)(0?) ?$/;
/** Groups that are not the running text, so that a mark would be lost in them. */
const ASIDE = /^\\(\*|(pict|object|fonttbl|colortbl|stylesheet|info)\b)/;
const TEXT = /^(?:[^\\{}]*[^\\{}\r\n]|\\['\\{}~_]|\\u-?\d|\\(?:tab|line|e[mn]dash|bullet|[lr](?:dbl)?quote)\b)/;
const BREAK = /^\\(par|cell|nestcell|sect|footnote|header\w?|footer\w?)\b/;

type Format = { deleted?: boolean; revised?: boolean; isAside?: boolean };

/** RTF has tracked changes as a format of the text. This writes them as marks around it. */
export function markRtfChanges(rtf: string, notes: Set<string>): string {
  if (!/\\(deleted|revised)(?![a-z0])/.test(rtf)) return rtf;
  const tokens: string[] = rtf.match(TOKEN) ?? [];
  const outer: Format[] = [];
  let format: Format = {};
  let open: { kind: string; end: number } | undefined;
  const close = () => {
    if (open) tokens[open.end] += "{]}";
    open = undefined;
  };
  for (const [at, token] of tokens.entries()) {
    const [, change, isOff] = CHANGE.exec(token) ?? [];
    if (token === "{") outer.push({ ...format });
    else if (token === "}") format = outer.pop() ?? {};
    else if (ASIDE.test(token)) format.isAside = !/^\\footnote/.test(tokens[at + 1] ?? "");
    else if (format.isAside) {
      if (change && !isOff) notes.add(ACCEPTED);
    } else if (change) {
      format[change as keyof Format] = !isOff;
      tokens[at] = "{}";
    } else if (/^\\plain\b/.test(token)) format = {};
    else if (BREAK.test(token)) close();
    else if (TEXT.test(token)) {
      const kind = format.deleted ? "deleted" : format.revised ? "inserted" : undefined;
      if (kind !== open?.kind) close();
      if (!kind) continue;
      if (!open) tokens[at] = `{[${kind}: }${token}`;
      open = { kind, end: at };
      notes.add(TRACKED);
    }
  }
  close();
  return tokens.join("");
}
