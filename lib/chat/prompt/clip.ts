import { estimateJsonTokens, estimateTokens } from "./estimate-tokens";

const GAP = "\n[… left out to fit …]\n";
const MAX_ROUNDS = 24;
/** A field this small is not worth cutting. */
const MIN_FIELD_TOKENS = 30;

/** The start and the end of a text, within `maxTokens`: people put their question at either. */
export function clipText(text: string, maxTokens: number): string {
  let [clipped, length] = [text, text.length];
  for (let tokens = estimateTokens(text); tokens > maxTokens; tokens = estimateTokens(clipped)) {
    length = Math.floor(length * Math.min(0.95, maxTokens / tokens));
    if (length <= 0) return "";
    const head = Math.ceil(length * 0.7);
    clipped = (text.slice(0, head) + GAP + text.slice(text.length - (length - head))).toWellFormed();
  }
  return clipped;
}

type Holder = Record<string, unknown>;
export type Cut = { path: string; kept: number; of: number; unit: "characters" | "items" };

/** The string or list that holds most of a value. A list is entered only if one item holds most of it. */
function largestField(holder: Holder, path = ""): { holder: Holder; key: string; path: string } | undefined {
  const sizes = Object.entries(holder).map(([key, item]) => ({ key, size: JSON.stringify(item)?.length ?? 0 }));
  const { key, size } = sizes.reduce((a, b) => (b.size > a.size ? b : a), { key: "", size: 0 });
  const item = holder[key];
  const found = { holder, key, path: path ? `${path}.${key}` : key };
  if (typeof item === "string") return found;
  if (typeof item !== "object" || item === null) return undefined;
  if (Array.isArray(item) && item.every((inner) => JSON.stringify(inner).length <= size * 0.6)) return found;
  return largestField(item as Holder, found.path) ?? (Array.isArray(item) ? found : undefined);
}

/** One of these fields, if it is still long enough to be cut. */
function spareField(holder: Holder, keys: string[]) {
  const isLong = (item: unknown) =>
    typeof item === "string" ? item.length > 600 : Array.isArray(item) && item.length > 3;
  const key = keys.find((name) => isLong(holder[name]) && estimateJsonTokens(holder[name]) >= MIN_FIELD_TOKENS);
  return key ? { holder, key, path: key } : undefined;
}

/**
 * An object within `maxTokens`, with its longest strings and lists cut at their ends and all else kept. The `spare`
 * fields are cut first. Gives nothing if cutting is not enough.
 */
export function clipJson(
  given: object,
  maxTokens: number,
  spare: string[] = [],
): { value: Holder; cuts: Cut[] } | undefined {
  const value: Holder = JSON.parse(JSON.stringify(given));
  const cuts = new Map<string, Cut>();
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const excess = estimateJsonTokens(value) - maxTokens;
    if (excess <= 0) return { value, cuts: [...cuts.values()] };
    const field = spareField(value, spare) ?? largestField(value);
    const item = field?.holder[field.key] as string | unknown[];
    const tokens = field ? estimateTokens(JSON.stringify(item)) : 0;
    if (!field || tokens < MIN_FIELD_TOKENS) return undefined;
    // No more than two thirds at once, so that several long fields share the loss.
    const kept = Math.floor(item.length * Math.max(0.33, 0.98 - excess / tokens));
    const isText = typeof item === "string";
    field.holder[field.key] = isText ? item.slice(0, kept).toWellFormed() : item.slice(0, kept);
    const of = cuts.get(field.path)?.of ?? item.length;
    cuts.set(field.path, { path: field.path, kept, of, unit: isText ? "characters" : "items" });
  }
  return undefined;
}
