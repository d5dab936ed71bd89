import { AppError } from "./errors";

export const jsonLimits = {
  depth: 200,
  /** Names of fields count too. */
  values: 1_000_000,
  /** Of one object. A larger one is several times slower to build and to check than a list of its size. */
  fields: 50_000,
  /** Of spaces, once it is indented, which is how stored JSON downloads. */
  indentBytes: 32 * 2 ** 20,
};

const [QUOTE, BACKSLASH, COMMA, COLON, ...BRACKETS] = Buffer.from('"\\,:[{]}');
const [OPEN_LIST, OPEN_OBJECT, CLOSE_LIST, CLOSE_OBJECT] = BRACKETS;

/** The cost of parsing and validating goes by the number of values, and 16 MiB can hold eight million. */
function requireModestShape(bytes: Uint8Array) {
  let depth = 0;
  let values = 0;
  let indentBytes = 0;
  const fieldsByDepth: number[] = [];
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === QUOTE) {
      for (at++; at < bytes.length && bytes[at] !== QUOTE; at++) if (bytes[at] === BACKSLASH) at++;
    } else if (byte === COLON) {
      values++;
      const fields = (fieldsByDepth[depth] ?? 0) + 1;
      fieldsByDepth[depth] = fields;
      if (fields > jsonLimits.fields) {
        const most = jsonLimits.fields.toLocaleString("en");
        throw new AppError("too_large", `An object in a request can have at most ${most} fields. Upload it as a file.`);
      }
    } else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) indentBytes += 2 * --depth;
    else if (byte === COMMA || byte === OPEN_LIST || byte === OPEN_OBJECT) {
      if (byte !== COMMA && ++depth > jsonLimits.depth) {
        throw new AppError("invalid_request", `JSON can be nested at most ${jsonLimits.depth} levels deep.`);
      }
      if (byte === OPEN_OBJECT) fieldsByDepth[depth] = 0;
      values++;
      indentBytes += 2 * depth;
    }
  }
  if (values > jsonLimits.values) {
    const most = jsonLimits.values.toLocaleString("en");
    throw new AppError("too_large", `A request's JSON can hold at most ${most} names and values. Upload it as a file.`);
  }
  if (indentBytes > jsonLimits.indentBytes) {
    throw new AppError("too_large", "This JSON has too many deeply nested values for a request. Upload it as a file.");
  }
}

/** Parses a request's body, within limits that keep it from holding up the server. An empty one reads as `{}`. */
export function parseJson(bytes: Uint8Array): unknown {
  requireModestShape(bytes);
  try {
    return JSON.parse(new TextDecoder().decode(bytes).trim() || "{}");
  } catch (cause) {
    throw new AppError("invalid_request", `The request's body is not JSON: ${(cause as Error).message}`, { cause });
  }
}
