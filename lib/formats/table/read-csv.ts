import { Readable } from "node:stream";
import Papa from "papaparse";
import { AppError } from "@/lib/errors";
import { type TextFile, textChunks } from "../text/text-chunks";
import { guessSeparator, type Separation } from "./guess-separator";
import type { SheetSink } from "./sheet-sink";

const MAX_ROW_CHARACTERS = 4 * 2 ** 20;
const SEPARATOR_LINE = /^"?sep=(.)"?\n/i;

/** How a file that begins with `start` is written. Its rows begin `skipped` characters in. */
export function dialectOf(start: string) {
  const declared = SEPARATOR_LINE.exec(start);
  const { separator, cut, note }: Separation = declared?.[1] ? { separator: declared[1] } : guessSeparator(start);
  // Most programs that write tabs do not quote, so there a quote that does not enclose a field is only a character.
  const isUnquoted = separator === "\t" && Papa.parse(start, { delimiter: "\t" }).errors.some(isStrayQuote);
  return { separator, cut, note, isUnquoted, skipped: declared?.[0].length ?? 0 };
}

/** Streams the rows of a delimited text file into `sink`, leaving out blank lines. */
export async function readCsv(file: TextFile, sink: SheetSink): Promise<void> {
  const chunks = withUnixLineEnds(textChunks(file));
  const start = (await chunks.next()).value ?? "";
  const { separator, cut, note, isUnquoted, skipped } = dialectOf(start);
  const notes = new Map<string, string>(note ? [["separator", note]] : []);
  let rows = 0;
  let pendingCharacters = 0;

  async function* text() {
    yield start.slice(skipped);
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
      sink.addRow(cut?.(row[0] ?? "") ?? row);
    }
  }

  const source = Readable.from(text(), { highWaterMark: 1 });
  try {
    await new Promise((complete, error) => {
      const quoting = isUnquoted || cut ? { fastMode: true } : {};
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
export async function* withUnixLineEnds(chunks: AsyncIterable<string>): AsyncGenerator<string, void> {
  let endedInReturn = false;
  for await (const chunk of chunks) {
    yield (endedInReturn ? chunk.replace(/^\n/, "") : chunk).replace(/\r\n?/g, "\n");
    endedInReturn = chunk.endsWith("\r");
  }
}
