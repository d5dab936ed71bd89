import { attributeOf } from "../office/spell-out";

const solid = (color: string, change = "") =>
  `<a:solidFill><a:schemeClr val="${color}">${change}</a:schemeClr></a:solidFill>`;
const tinted = (percent: number) => solid("accent1", `<a:tint val="${percent}000"/>`);
const SIDES = { lnL: "left", lnR: "right", lnT: "top", lnB: "bottom" };
const STRONG = `<a:tcTxStyle b="on"><a:schemeClr val="lt1"/></a:tcTxStyle><a:fill>${solid("accent1")}</a:fill>`;
const WHITE_RULES = [...Object.values(SIDES), "insideH", "insideV"]
  .map((side) => `<a:${side}><a:ln w="12700">${solid("lt1")}</a:ln></a:${side}>`)
  .join("");

/** PowerPoint's usual style, which a file may name without holding it. */
const USUAL = {
  id: "{5C22544A-7EE6-4342-B048-85BDC9FD1C3A}",
  xml: `<a:wholeTbl>${WHITE_RULES}<a:fill>${tinted(20)}</a:fill></a:wholeTbl><a:band1H><a:fill>${tinted(40)}</a:fill></a:band1H>
    ${["firstCol", "lastCol", "lastRow", "firstRow"].map((part) => `<a:${part}>${STRONG}</a:${part}>`).join("")}`,
};

const inside = (xml: string, name: string) =>
  new RegExp(`<a:${name}(?: [^<>]*[^/<>])?>(.*?)</a:${name}>`, "s").exec(xml)?.[1];

/** `parts` are those of the style that apply to the cell, the strongest first. What the cell says itself wins. */
function styleCell(cell: string, parts: string[], isOuter: Record<string, boolean>) {
  const find = (pick: (part: string) => string | undefined) => parts.map(pick).find(Boolean);
  const color = find((part) => inside(part, "tcTxStyle")?.replace(/<a:fontRef.*?(<\/a:fontRef>|"\s*\/>(?!<\/))/s, ""));
  const bold = parts.some((part) => /<a:tcTxStyle[^<>]* b="on"/.test(part)) ? ' b="1"' : "";
  const text = `<a:lvl1pPr><a:defRPr${bold}>${color ? `<a:solidFill>${color}</a:solidFill>` : ""}</a:defRPr></a:lvl1pPr>`;
  const own = inside(cell, "tcPr") ?? "";
  const rules = Object.entries(SIDES).map(([name, side]) => {
    const inner = name === "lnL" || name === "lnR" ? "insideV" : "insideH";
    const rule = find((part) => inside(part, isOuter[side] || part !== parts.at(-1) ? side : inner));
    if (own.includes(`<a:${name}`)) return "";
    return rule?.startsWith("<a:ln ") ? rule.replace(/(?<=<\/?a:)ln\b/g, name) : `<a:${name}><a:noFill/></a:${name}>`;
  });
  const hasFill = /Fill\b/.test(own.replace(/<a:(ln\w+)\b.*?<\/a:\1>/gs, ""));
  const fill = hasFill ? "" : (find((part) => inside(part, "fill")) ?? "");
  const tag = /<a:tcPr\b([^<>]*?)\/?>/.exec(cell)?.[1] ?? "";
  return cell
    .replace(/<a:lstStyle\s*\/>/, () => `<a:lstStyle>${text}</a:lstStyle>`)
    .replace(/<\/a:txBody>.*/s, () => `</a:txBody><a:tcPr${tag}>${rules.join("")}${own}${fill}</a:tcPr></a:tc>`);
}

function styleTable(table: string, styles: string) {
  const id = inside(table, "tableStyleId");
  const held = styles.split("<a:tblStyle ").find((style, at) => at > 0 && attributeOf(` ${style}`, "styleId") === id);
  const style = held ?? (id === USUAL.id ? USUAL.xml : undefined);
  if (!style) return table;
  const isOn = (name: string) => /^(1|true)$/.test(attributeOf(/<a:tblPr[^<>]*>/.exec(table)?.[0] ?? "", name));
  const [rows = 0, columns = 0] = [/<a:tr[ >]/g, /<a:gridCol /g].map((tag) => table.match(tag)?.length);
  let at = 0;
  return table.replace(/<a:tc[ >].*?<\/a:tc>/gs, (cell) => {
    const [row, column] = [Math.floor(at / columns), at++ % columns];
    const isOuter = { left: column === 0, right: column === columns - 1, top: row === 0, bottom: row === rows - 1 };
    const names = [
      isOuter.top && isOn("firstRow") && "firstRow",
      isOuter.bottom && isOn("lastRow") && "lastRow",
      isOuter.left && isOn("firstCol") && "firstCol",
      isOuter.right && isOn("lastCol") && "lastCol",
      isOn("bandRow") && ((row + Number(isOn("firstRow"))) % 2 === 0 ? "band1H" : "band2H"),
      "wholeTbl",
    ];
    return styleCell(
      cell,
      names.flatMap((name) => (name ? [inside(style, name) ?? ""] : [])),
      isOuter,
    );
  });
}

/** Writes the fills, rules and text colours that tables get from their styles into their cells. */
export const withTableStyles = (xml: string, styles: string) =>
  xml.replace(/<a:tbl>.*?<\/a:tbl>/gs, (table) => styleTable(table, styles));
