import { stat } from "node:fs/promises";

const PATH_FIELD = /^(?!output)\w*path$/i;
const MAX_DEPTH = 4;
const MAX_FIELDS = 50;

/** The bytes of the files that an input names and of the text that it holds, with a list counted by its length. */
async function weigh(value: unknown, field: string, depth: number): Promise<number> {
  if (typeof value === "string") {
    const file = PATH_FIELD.test(field) ? await stat(value).catch(() => undefined) : undefined;
    return file?.size ?? value.length;
  }
  if (ArrayBuffer.isView(value)) return value.byteLength;
  if (typeof value !== "object" || value === null || depth > MAX_DEPTH) return 0;
  if (Array.isArray(value) && value.length > MAX_FIELDS)
    return value.length * ((await weigh(value[0], "", MAX_DEPTH)) || 50);
  const fields = Object.entries(value).slice(0, MAX_FIELDS);
  const weights = await Promise.all(fields.map(([name, item]) => weigh(item, name, depth + 1)));
  return weights.reduce((sum, weight) => sum + weight, 0);
}

/** Names the tasks that should take about as long as this one: the same function, on up to four times the data. */
export async function taskKind(name: string, input: unknown) {
  return `${name}:${Math.floor(Math.log2(1 + (await weigh(input, "", 0)) / 4096) / 2)}`;
}
