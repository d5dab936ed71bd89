import { AppError } from "../errors.ts";

export const missingObject = () => new AppError("not_found", "The file's bytes are missing from storage.");

export const storageFull = (cause: unknown) =>
  new AppError("storage_full", "The server's storage is full. Delete some files, or ask an admin to add space.", {
    cause,
  });

export const storageUnavailable = (cause: unknown) =>
  new AppError("storage_unavailable", "File storage is not answering. Nothing was lost; try again in a moment.", {
    cause,
    headers: { "Retry-After": "5" },
  });

/** A property of a value whose type an SDK does not state. */
export const fieldOf = (value: unknown, name: string): unknown =>
  value instanceof Object ? Reflect.get(value, name) : undefined;

/** One line on why a provider's call failed. SDKs put that in the name, the code or the message, or in a cause. */
export function causeOf(error: unknown): string {
  const [message = ""] = String(fieldOf(error, "message") ?? error).split("\n");
  const code = String(fieldOf(error, "code") ?? fieldOf(error, "name") ?? "Error");
  const line = code.endsWith("Error") || message.includes(code) ? message : `${message} (${code})`.trim();
  const cause = fieldOf(error, "cause");
  return cause && !line.includes(causeOf(cause)) ? `${line}: ${causeOf(cause)}` : line;
}

/** Lets a promise fail before it is awaited, without that counting as unhandled. */
export function inBackground<T>(work: Promise<T>) {
  work.catch(() => {});
  return work;
}
