import { ImportedXmlComponent, type ParagraphChild } from "docx";
import type { Formula } from "./formula";

type Part = ImportedXmlComponent;
type Item = Exclude<Formula, { kind: "row" }>;

const LARGE_OPERATOR = /^[∑∏∐∫∬∭∮⋀⋁⋂⋃⨀⨁⨂]$/u;
const INFIX = /[=<>≤≥≈≠≡∝∼∈→⇒×⋅∗/]/;
const combining: Record<string, string> = {
  "^": "\u0302",
  "~": "\u0303",
  ˉ: "\u0304",
  "˘": "\u0306",
  "˙": "\u0307",
  "¨": "\u0308",
  ˇ: "\u030c",
  "→": "\u20d7",
};

function element(name: string, children: (Part | string)[], attributes?: Record<string, string>) {
  const made = new ImportedXmlComponent(`m:${name}`, attributes);
  for (const child of children) made.push(child);
  return made;
}

const settings = (name: string, values: Record<string, string | undefined>) =>
  element(
    name,
    Object.entries(values).flatMap(([key, value]) => (value === undefined ? [] : element(key, [], { "m:val": value }))),
  );

const isSign = (formula: Formula | undefined, signs: RegExp) => formula?.kind === "sign" && signs.test(formula.text);

/** Word draws a dotted box for an empty part, and LibreOffice a red mark beside an operator that lacks an operand. */
function slot(name: string, formula?: Formula) {
  const items = formula ? flatten(formula) : [];
  const blank = (isNeeded: boolean) => (isNeeded ? [run("\u200b", { nor: "1" })] : []);
  const before = blank(items.length === 0 || isSign(items[0], INFIX));
  const after = blank(isSign(items.at(-1), INFIX) || isSign(items.at(-1), /[+−±]/));
  return element(name, [...before, ...rowParts(items), ...after]);
}

const flatten = (formula: Formula): Item[] => (formula.kind === "row" ? formula.items.flatMap(flatten) : [formula]);

const run = (text: string, style: Record<string, string | undefined>) =>
  element("r", [settings("rPr", style), element("t", [text], { "xml:space": "preserve" })]);

function token({ kind, text, style = "" }: Extract<Formula, { text: string }>) {
  if (text === "|" || (kind === "text" && !/^[\d.]+$/.test(text))) return run(text, { nor: "1" });
  const scr = ["double-struck", "script", "fraktur", "sans-serif", "monospace"].find((name) => style.includes(name));
  const sty = { bold: "b", "bold-italic": "bi", normal: "p" }[style] ?? (kind === "name" || scr ? "p" : undefined);
  return run(kind === "name" ? `${text}\u2009` : text, { scr, sty });
}

function scripts({ base, above, below, isStacked }: Extract<Formula, { kind: "scripts" }>): Part {
  if (!isStacked) {
    const name = `s${below ? "Sub" : ""}${above ? "Sup" : ""}`;
    return element(name, [
      slot("e", base),
      ...(below ? [slot("sub", below)] : []),
      ...(above ? [slot("sup", above)] : []),
    ]);
  }
  if (!above) return element("limLow", [slot("e", base), slot("lim", below)]);
  return element("limUpp", [slot("e", below ? { kind: "scripts", base, below, isStacked } : base), slot("lim", above)]);
}

/** In Word a sum or an integral holds what follows it. */
function largeOperator(formula: Formula, operand?: Formula) {
  const { base, above, below, isStacked = false } = formula.kind === "scripts" ? formula : { base: formula };
  if (base.kind !== "sign" || !LARGE_OPERATOR.test(base.text)) return undefined;
  const look = {
    chr: base.text,
    limLoc: isStacked ? "undOvr" : "subSup",
    subHide: below ? "0" : "1",
    supHide: above ? "0" : "1",
  };
  return element("nary", [settings("naryPr", look), slot("sub", below), slot("sup", above), slot("e", operand)]);
}

function accent({ base, mark, isBelow }: Extract<Formula, { kind: "accent" }>) {
  const pos = isBelow ? "bot" : "top";
  if (mark === "‾") return element("bar", [settings("barPr", { pos }), slot("e", base)]);
  if (isBelow || mark === "⏞") {
    return element("groupChr", [
      settings("groupChrPr", { chr: mark, pos, vertJc: isBelow ? "top" : "bot" }),
      slot("e", base),
    ]);
  }
  return element("acc", [settings("accPr", { chr: combining[mark] ?? mark }), slot("e", base)]);
}

function grid({ rows, align }: Extract<Formula, { kind: "grid" }>) {
  const columns = (rows[0] ?? []).map((_, index) => {
    const mcJc = align === "alternate" ? (index % 2 ? "left" : "right") : align;
    return element("mc", [settings("mcPr", { count: "1", mcJc })]);
  });
  const lines = rows.map((cells) =>
    element(
      "mr",
      cells.map((cell) => slot("e", cell)),
    ),
  );
  return element("m", [element("mPr", [element("mcs", columns)]), ...lines]);
}

function rowParts(items: Item[]) {
  const parts: Part[] = [];
  for (let index = 0; index < items.length; index++) {
    const item = items[index] as Item;
    const large = largeOperator(item, items[index + 1]);
    parts.push(...(large ? [large] : toParts(item)));
    if (large) index++;
  }
  return parts;
}

function toParts(formula: Item): Part[] {
  switch (formula.kind) {
    case "sign":
    case "name":
    case "text":
      return [token(formula)];
    case "space":
      return formula.ems > 0 ? [run("\u2002".repeat(Math.ceil(formula.ems * 2)), { nor: "1" })] : [];
    case "fraction":
      return [
        element("f", [
          settings("fPr", { type: formula.hasBar ? "bar" : "noBar" }),
          slot("num", formula.above),
          slot("den", formula.below),
        ]),
      ];
    case "root":
      return [
        element("rad", [
          settings("radPr", { degHide: formula.index ? "0" : "1" }),
          slot("deg", formula.index),
          slot("e", formula.base),
        ]),
      ];
    case "scripts":
      return [scripts(formula)];
    case "accent":
      return [accent(formula)];
    case "fenced":
      return [
        element("d", [settings("dPr", { begChr: formula.open, endChr: formula.close }), slot("e", formula.base)]),
      ];
    case "box":
      return [element("borderBox", [slot("e", formula.base)])];
    case "cancel": {
      const look = { hideTop: "1", hideBot: "1", hideLeft: "1", hideRight: "1", strikeBLTR: "1" };
      return [element("borderBox", [settings("borderBoxPr", look), slot("e", formula.base)])];
    }
    case "grid":
      return [grid(formula)];
  }
}

/** One of Word's own equations (Office Math), which can be edited there. */
export function toDocxFormula(formula: Formula, isDisplay: boolean) {
  const equation = slot("oMath", formula);
  // A paragraph writes any element, though its type lists only the library's own.
  return (isDisplay ? element("oMathPara", [equation]) : equation) as unknown as ParagraphChild;
}
