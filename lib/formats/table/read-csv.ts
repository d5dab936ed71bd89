import { Readable } from "node:stream";
import Papa from "papaparse";
import { AppError } from "@/lib/errors";
import { textChunks } from "../text/text-chunks";
import { mostFrequent } from "./cells";
import type { SheetSink } from "./read-sheets";

const MAX_ROW_CHARACTERS = 4 * 2 ** 20;
/** Best first: where two fit equally, the comma is more likely part of a number or a sentence. */
const SEPARATORS = ["\t", "; ", ";", "|", ", ", ","];
const SEPARATOR_LINE = /^"?sep=(.)"?\n/i;

/** Streams the rows of a delimited text file into `sink`, leaving out blank lines. */
export async function readCsv(path: string, sink: SheetSink): Promise<void> {
  const chunks = withUnixLineEnds(textChunks(path));
  const start = (await chunks.next()).value ?? "";
  const declared = SEPARATOR_LINE.exec(start);
  const separator = declared?.[1] ?? guessSeparator(start);
  // Most programs that write tabs do not quote, so there a quote that does not enclose a field is only a character.
  const isUnquoted = separator === "\t" && Papa.parse(start, { delimiter: "\t" }).errors.some(isStrayQuote);
  const notes = new Map<string, string>();
  let rows = 0;
  let pendingCharacters = 0;

  async function* text() {
    yield start.slice(declared?.[0].length ?? 0);
    for await (const chunk of chunks) {
      pendingCharacters += chunk.length;
      if (pendingCharacters > MAX_ROW_CHARACTERS) {
        throw new AppError(
          "limit_exceeded",
          `Row ${rows + 1} is longer than the limit of 4 MiB. Check it for a quote that is never closed.`,
        );
      }
      yield chunk;
    }
  }

  function addRows({ data, errors }: Papa.ParseResult<string[]>) {
    const errorsByRow = Map.groupBy(errors, (error) => error.row);
    for (const [index, row] of data.entries()) {
      pendingCharacters = 0;
      const problems = errorsByRow.get(index) ?? [];
      if (problems.some(({ code }) => code === "MissingQuotes")) {
        throw new AppError(
          "unreadable_file",
          `A quote in row ${rows + 1} is never closed. The file may be cut off; if not, close or remove that quote.`,
        );
      }
      if (problems.some(isStrayQuote) && !notes.has("quote")) {
        notes.set(
          "quote",
          `Row ${rows + 1} has a stray quote, so cells and rows after it may have run together. Write a quote inside a quoted cell twice.`,
        );
      }
      if (row.length === 1 && !row[0]?.trim()) continue;
      rows++;
      if (!notes.has("encoding") && row.some((cell) => cell.includes("\ufffd"))) {
        notes.set(
          "encoding",
          `Some characters, first in row ${rows}, are not UTF-8 and show as \ufffd. Save the file as UTF-8 to read them.`,
        );
      }
      sink.addRow(row);
    }
  }

  const source = Readable.from(text(), { highWaterMark: 1 });
  try {
    await new Promise((complete, error) => {
      const quoting = isUnquoted ? { fastMode: true } : {};
      Papa.parse<string[]>(source, {
        delimiter: separator,
        newline: "\n",
        ...quoting,
        chunk: addRows,
        complete,
        error,
      });
    });
  } finally {
    source.destroy();
    await chunks.return();
  }
  sink.endSheet({ separator: separator[0], notes: [...notes.values()] });
}

const isStrayQuote = ({ code }: Papa.ParseError) => code === "InvalidQuotes";

/** The parser takes one kind of line end, and files that were appended to mix them. */
async function* withUnixLineEnds(chunks: AsyncIterable<string>): AsyncGenerator<string, void> {
  let endedInReturn = false;
  for await (const chunk of chunks) {
    yield (endedInReturn ? chunk.replace(/^\n/, "") : chunk).replace(/\r\n?/g, "\n");
    endedInReturn = chunk.endsWith("\r");
  }
}

/** The separator that cuts the most rows into the same number of cells. Papa's own guess sees only ten rows. */
function guessSeparator(start: string): string {
  const scores = SEPARATORS.map((delimiter) => {
    const { data } = Papa.parse<string[]>(start, { delimiter, newline: "\n", preview: 1000, skipEmptyLines: true });
    const widths = data.map((row) => row.length).filter((width) => width > 1);
    return { delimiter, count: widths.length * 2 >= data.length ? mostFrequent(widths).count : 0 };
  });
  // A separator with a space after it is only punctuation, unless every use of it has the space.
  const fitting = scores.filter(({ delimiter }) => {
    return delimiter.length === 1 || !new RegExp(`${delimiter[0]}[^ \\n]`).test(start.replace(/"[^"]*"/g, '""'));
  });
  const best = Math.max(...fitting.map(({ count }) => count));
  return fitting.find(({ count }) => count > 0 && count === best)?.delimiter ?? ",";
}
