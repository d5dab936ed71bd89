import type { MarkdownIt, StateBlock, StateInline } from "markdown-it";

const MAX_LINES = 200;
const INLINE = /\$\$([\s\S]{1,4000}?)\$\$/y;

function readInline(state: StateInline, isSilent: boolean) {
  INLINE.lastIndex = state.pos;
  const [whole, tex = ""] = INLINE.exec(state.src) ?? [];
  if (!whole || state.pos + whole.length > state.posMax) return false;
  if (!isSilent) state.push("math_inline", "", 0).content = tex;
  state.pos += whole.length;
  return true;
}

/** Its lines may start with `-`, `+` or `=`, which would otherwise begin a list or end a heading. */
function readBlock(state: StateBlock, start: number, end: number, isSilent: boolean) {
  const lineAt = (line: number) =>
    state.src.slice((state.bMarks[line] ?? 0) + (state.tShift[line] ?? 0), state.eMarks[line]);
  if (!lineAt(start).startsWith("$$")) return false;
  let text = "";
  for (let line = start; line < Math.min(end, start + MAX_LINES); line++) {
    text += `${lineAt(line)}\n`;
    const close = text.indexOf("$$", 2);
    if (close < 0) continue;
    if (text.slice(close + 2).trim()) return false;
    if (isSilent) return true;
    state.push("math_block", "", 0).content = text.slice(2, close).trim();
    state.line = line + 1;
    return true;
  }
  return false;
}

/** TeX between `$$`: on lines of its own it is a block. */
export function markdownMath(markdown: MarkdownIt) {
  markdown.inline.ruler.before("escape", "math_inline", readInline);
  markdown.block.ruler.before("fence", "math_block", readBlock, { alt: ["paragraph", "blockquote", "list"] });
}
