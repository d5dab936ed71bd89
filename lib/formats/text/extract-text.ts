import { hasFormat, type NamedFile } from "@/lib/contract/format-of";
import { isAppError } from "@/lib/errors";
import { listArchive } from "../archive/list-archive";
import { cellText } from "../table/cells";
import { readXlsx } from "../table/read-xlsx";
import { readText } from "./read-text";

const MAX_LISTED_ENTRIES = 2000;

type Request = NamedFile & { path: string; maxCharacters: number };

/**
 * The first words of a file, for a search index: text, tables, and the names in a ZIP.
 * A file that is binary, damaged or locked has none. The result holds no NUL, which PostgreSQL refuses.
 */
export async function extractText(request: Request): Promise<string> {
  try {
    const text = await readAnything(request);
    return text.slice(0, request.maxCharacters).replaceAll("\0", " ").toWellFormed();
  } catch (error) {
    if (isAppError(error)) return "";
    throw error;
  }
}

async function readAnything(request: Request): Promise<string> {
  if (hasFormat(request, "workbook")) return readWorkbookText(request);
  if (hasFormat(request, "zip")) {
    const { entries } = await listArchive({ path: request.path, offset: 0, limit: MAX_LISTED_ENTRIES });
    return entries.map(({ name }) => name).join("\n");
  }
  return (await readText(request)).text;
}

async function readWorkbookText({ path, maxCharacters }: Request): Promise<string> {
  let text = "";
  await readXlsx(path, {
    addRow(row) {
      if (row.length > 0) text += `${row.map(cellText).filter(Boolean).join("\t")}\n`;
    },
    endSheet({ name }) {
      text += `${name}\n`;
    },
    isDone: () => text.length >= maxCharacters,
  });
  return text;
}
