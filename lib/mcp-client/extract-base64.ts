const MIN_CHARACTERS = 256;
const MIN_UNLABELLED_CHARACTERS = 1024;
const MAX_DEPTH = 64;

const signatures = {
  iVBORw0KGgo: "image/png",
  "/9j/": "image/jpeg",
  R0lGOD: "image/gif",
  JVBERi0: "application/pdf",
  UEsDB: "application/zip",
  SUQz: "audio/mpeg",
};
const riffTypes: Record<string, string> = { WEBP: "image/webp", WAVE: "audio/wav" };

/** Takes a file out of a result, and gives the words to leave in its place. */
export type TakeFile = (file: { mimeType: string; base64: string }) => string;

/** Finds files that a tool put into text or JSON as base64, also in JSON that is itself inside a string. */
export function extractBase64(value: unknown, take: TakeFile, label?: string, depth = 0): unknown {
  if (typeof value === "string") return fromString(value, take, label, depth);
  if (typeof value !== "object" || value === null) return value;
  if (depth > MAX_DEPTH) return "[nested too deeply]";
  if (Array.isArray(value)) return value.map((item) => extractBase64(item, take, label, depth + 1));

  const entries = Object.entries(value);
  const ownLabel = entries.find(([key]) => /^(mime|media|content)_?type$/i.test(key))?.[1];
  const nextLabel = typeof ownLabel === "string" ? ownLabel : undefined;
  return Object.fromEntries(entries.map(([key, item]) => [key, extractBase64(item, take, nextLabel, depth + 1)]));
}

function fromString(text: string, take: TakeFile, label: string | undefined, depth: number): string {
  if (text.length < MIN_CHARACTERS) return text;
  const json = parseJson(text);
  if (json) {
    const extracted = JSON.stringify(extractBase64(json, take, label, depth + 1));
    // Text without a file in it is kept to the letter: parsing rounds large numbers.
    return extracted === JSON.stringify(json) ? text : extracted;
  }
  const isWrapped = /^[A-Za-z0-9+/]{60,76}\r?\n/.test(text) && !/[^A-Za-z0-9+/=\r\n]/.test(text);
  const runs = /(?:data:([\w.+-]{1,60}\/[\w.+-]{1,100})(?:;[\w=-]{1,40}){0,4};base64,)?([A-Za-z0-9+/]+={0,2})/g;
  return (isWrapped ? text.replace(/[\r\n]/g, "") : text).replace(
    runs,
    (run, declared: string | undefined, base64: string) => {
      if (base64.length < MIN_CHARACTERS) return run;
      const known = declared ?? typeBySignature(base64);
      // A long hash or a DNA sequence is text, though it uses no other letters.
      const looksEncoded =
        base64.length >= MIN_UNLABELLED_CHARACTERS && [/[G-Z]/, /[g-z]/, /\d/].every((kind) => kind.test(base64));
      return known || looksEncoded ? take({ mimeType: known ?? label ?? "application/octet-stream", base64 }) : run;
    },
  );
}

function parseJson(text: string): object | undefined {
  if (!/^\s*[[{]/.test(text)) return undefined;
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function typeBySignature(base64: string): string | undefined {
  if (base64.startsWith("UklGR")) return riffTypes[Buffer.from(base64.slice(0, 16), "base64").toString("latin1", 8)];
  return Object.entries(signatures).find(([signature]) => base64.startsWith(signature))?.[1];
}
