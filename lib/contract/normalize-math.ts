const code = /(?:```|~~~)[\s\S]*?(?:```|~~~|$)|`[^`\n]*`/;
const doubleDollars = /\$\$[\s\S]{1,4000}?\$\$/;
const brackets = /(?<=^|\n)(?<indent>[ \t]*)\\\[(?<display>[\s\S]{1,4000}?)\\\](?=[ \t]*(?:\n|$))/;
const parentheses = /\\\((?<inline>[^\n]{1,1000}?)\\\)/;
/** Pandoc's rule, which leaves "$5 and $10" alone: no space inside either dollar, and no digit after the second. */
const singleDollars = /(?<![\\\w$])\$(?<dollars>[^\s$`](?:[^$`\n]{0,1000}[^\s$`\\])?)\$(?![\w$])/;

const tokens = new RegExp(
  [code, doubleDollars, brackets, parentheses, singleDollars].map(({ source }) => source).join("|"),
  "g",
);

/** Rewrites the ways in which models mark math to the one that the parser reads, `$$`. Code is left as it is. */
export function normalizeMath(markdown: string): string {
  return markdown.replace(tokens, (token, ...rest) => {
    const { indent, display, inline, dollars }: Record<string, string | undefined> = rest.at(-1);
    if (display) return `${indent}$$\n${indent}${display.trim()}\n${indent}$$`;
    const tex = inline ?? dollars;
    return tex ? `$$${tex}$$` : token;
  });
}
