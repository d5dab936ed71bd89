import type { ErrorCode } from "./errors";

/** PostgreSQL's codes, and the driver's for a lost connection. */
const DATABASE_IS_AWAY = /^(08...$|57P0|53300|ECONN|EPIPE|ETIMEDOUT|CONNECT)/;

const causes: [code: RegExp, ErrorCode, message: string][] = [
  [/^(22021|22P05)$/, "invalid_request", "Text here cannot hold a NUL character. Remove it and try again."],
  [/^2200[789]$/, "invalid_request", "A date here is out of range. Give one from the years 1 to 9999, in UTC."],
  [/^22003$/, "invalid_request", "A number here is out of range. Give a smaller one."],
  [/^22P02$/, "invalid_request", "A value here is malformed, such as text with half of a character. Correct it."],
  [/^(22001|54000)$/, "invalid_request", "A value here is too long to store. Shorten it."],
  [/^23503$/, "conflict", "Something that this needs was deleted meanwhile. Reload."],
  [/^40(001|P01)$/, "conflict", "Something else was changing this at the same moment. Try again."],
  [/^53100$/, "storage_full", "The database's disk is full. Delete files and empty the bin, or ask an admin."],
  [/^(ENOSPC|EDQUOT)$/, "storage_full", "The server's disk is full. Delete files and empty the bin, or ask an admin."],
  [DATABASE_IS_AWAY, "unavailable", "The database cannot be reached. Try again in a moment."],
];

/** What to say about those failures of the database and the disk that are no fault in our code. */
export function explainFailure(error: unknown) {
  // `fetch` fails so, with the same codes for another server's connection.
  if (error instanceof TypeError) return undefined;
  const { code, cause } = Object(error) as { code?: unknown; cause?: { code?: unknown } };
  const found = causes.find(([pattern]) => pattern.test(String(cause?.code ?? code)));
  return found && { code: found[1], message: found[2] };
}
