import Papa from "papaparse";
import { mostFrequent } from "./cells";
import { PLAIN_NUMBER, possibleMarks, splitNumber } from "./parse-number";

/** Best first: where two fit equally, the comma is more likely part of a number or a sentence. */
const SEPARATORS = ["\t", "; ", ";", "|", ", ", ","];
const SAMPLED_ROWS = 1000;
/** Where settings outnumber the data, only the end of the file is a table. */
const LAST_ROWS = 6;
/** No text holds this character, so each line stays whole. */
const WHOLE_LINES = "\x1f";
const DECIMAL_COMMA = /^[-+]?[\d.]+(,\d+)?$/;

export type Separation = {
  separator: string;
  /** Cuts a whole line, where the cells are lined up with spaces. */
  cut?(line: string): string[];
  note?: string;
};

/** How the lines of a file that begins with `start` divide into cells. Papa's own guess sees only ten rows. */
export function guessSeparator(start: string): Separation {
  const lines = start.split("\n", SAMPLED_ROWS).filter((line) => line.trim());
  const [name = "", ...values] = lines;
  const example = values.find((line) => line.includes(","));
  if (example && !/[,;\t]/.test(name) && values.every((line) => DECIMAL_COMMA.test(line))) {
    const note = `The first row has one name, so ${example} was read as one number and not as two cells.`;
    return { separator: ";", note };
  }

  const unquoted = start.replace(/"[^"]*"/g, '""');
  // A separator with a space after it is only punctuation, unless every use of it has the space.
  const trials = SEPARATORS.filter((one) => one.length === 1 || !new RegExp(`${one[0]}[^ \\n]`).test(unquoted)).map(
    (delimiter) => {
      const options = { delimiter, newline: "\n", preview: SAMPLED_ROWS, skipEmptyLines: true } as const;
      return { separator: delimiter, widths: Papa.parse<string[]>(start, options).data.map((row) => row.length) };
    },
  );
  const fit = bestFit(trials, SAMPLED_ROWS) ?? bySpaces(lines);
  if (fit) return fit;
  const isProse = !name.includes(",") && !/[;|\t]|,\S/.test(unquoted);
  return isProse ? { separator: WHOLE_LINES } : (bestFit(trials, LAST_ROWS) ?? { separator: "," });
}

/** The separator that cuts the most of the last `rows` into the same number of cells. It must cut half of them. */
function bestFit(trials: { separator: string; widths: number[] }[], rows: number): Separation | undefined {
  const counts = trials.map(({ widths }) => {
    const last = widths.slice(-rows);
    const cut = last.filter((width) => width > 1);
    return cut.length * 2 >= last.length ? mostFrequent(cut).count : 0;
  });
  const best = Math.max(...counts);
  return best > 0 ? trials[counts.indexOf(best)] : undefined;
}

/** Such as `12 500`. */
function isOneNumber(line: string): boolean {
  const number = splitNumber(line);
  return number !== undefined && possibleMarks(number).length > 0;
}

/** Columns of numbers as solvers, NumPy and gnuplot write them. A line of words that does not fit stays whole. */
function bySpaces(lines: string[]): Separation | undefined {
  // A unit in brackets belongs to the name before it.
  const wordsOf = (line: string) =>
    line
      .replace(/\s+/g, " ")
      .trim()
      .replace(/^# ?/, "")
      .split(/ (?![([])/);
  const isNumbers = (words: string[]) => words.filter((word) => PLAIN_NUMBER.test(word)).length >= 2;

  const uncommented = lines.filter((line) => !line.trimStart().startsWith("#"));
  const data = uncommented.map(wordsOf).filter(isNumbers);
  const { value: width, count } = mostFrequent(data.map((words) => words.length));
  if (count * 2 <= uncommented.length || uncommented.filter(isOneNumber).length >= count) return undefined;
  return {
    separator: WHOLE_LINES,
    cut(line) {
      const words = wordsOf(line);
      const isData = isNumbers(words);
      if (line.trimStart().startsWith("#")) return words.length === width && !isData ? words : [line];
      return isData || words.length === width ? words : [line];
    },
  };
}
