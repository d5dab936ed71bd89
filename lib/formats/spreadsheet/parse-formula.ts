import { type AstExpression, isFunction, isReference, parse, tokenize } from "@borgar/fx";
import { AppError } from "@/lib/errors";

const MAX_CHARACTERS = 8192;
/** These fetch or run something when the workbook is opened or clicked, and could carry its values away. */
const REACHES_OUT =
  /^(WEBSERVICE|HYPERLINK|IMAGE|IMPORT\w+|GOOGLE\w+|RTD|DDE|CALL|REGISTER(\.ID)?|EXEC|EVALUATE|INDIRECT|PY|STOCKHISTORY|TRANSLATE|COPILOT|CUBE\w+)$/;
/** A file names the functions that came after Excel 2007 with a prefix. Without it they show `#NAME?`. */
const NEWER =
  /^(CONCAT|TEXTJOIN|TEXTBEFORE|TEXTAFTER|IFS|IFNA|SWITCH|XOR|MAXIFS|MINIFS|XLOOKUP|XMATCH|DAYS|ISOWEEKNUM|NUMBERVALUE|AGGREGATE|(STDEV|VAR|COVARIANCE)\.[SP]|(PERCENTILE|QUARTILE|PERCENTRANK)\.(INC|EXC)|RANK\.(EQ|AVG)|MODE\.SNGL|(CEILING|FLOOR)\.MATH|FORECAST\.LINEAR|(NORM|NORM\.S|T)\.(DIST|INV))$/;

export type Formula = { text: string; tree: AstExpression };

/** Checks a formula, since Excel calls a whole workbook damaged over one that it cannot parse. `text` is for the file. */
export function parseFormula(given: string, address: string): Formula {
  const refuse = (problem: string) => new AppError("invalid_request", `The formula in ${address} ${problem}.`);
  const source = given.trim().replace(/^=/, "");
  if (source.length > MAX_CHARACTERS) throw refuse("is longer than Excel's limit of 8,192 characters");
  const tokens = tokenize(source);
  const text = tokens.map((token) => {
    if (
      isReference(token) &&
      /[[\]\\/:]/.test(
        token.value
          .split("!")
          .slice(0, -1)
          .join("")
          .replace(/^\w+:\w+$/, ""),
      )
    ) {
      throw refuse("refers to another file");
    }
    if (token.type === "unknown" || token.value === ";")
      throw refuse(`has a stray ${token.value}. Write it in English, with commas between arguments`);
    if (!isFunction(token)) return token.value;
    const name = token.value.toUpperCase().replace(/^(_XL\w+\.)+/, "");
    if (REACHES_OUT.test(name)) throw refuse(`uses ${name}, which can reach outside the workbook`);
    return NEWER.test(name) ? `_xlfn.${name}` : name;
  });
  try {
    return { text: text.join(""), tree: parse(tokens) };
  } catch (error) {
    throw refuse(`cannot be read: ${(error as Error).message.slice(0, 200)}`);
  }
}
