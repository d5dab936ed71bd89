import { pieceExtensions } from "./file-names";

/** `out.e-s002.4.1` is processor 1 of 4, in the second file of the series `out.e`. */
export type PieceName = { result: string; sequence: number; total?: number; rank?: number };

const PIECE = new RegExp(`^(.*\\.(?:${pieceExtensions.join("|")}))(?:-s\\.?(\\d+))?(?:\\.(\\d+)\\.(\\d+))?$`, "i");
const MAX_NAMED = 12;

export function parsePieceName(fileName: string): PieceName | undefined {
  const [, result, sequence = 1, total, rank] = PIECE.exec(fileName) ?? [];
  if (result === undefined) return undefined;
  return { result, sequence: Number(sequence), ...(total && { total: Number(total), rank: Number(rank) }) };
}

const numbered = (number: number, like: string) => String(number).padStart(like.length, "0");

function* eachMissing(fileNames: string[]): Generator<string> {
  const pieces = fileNames.flatMap((fileName) => {
    const name = parsePieceName(fileName);
    return name ? [{ ...name, fileName }] : [];
  });
  const series = [...Map.groupBy(pieces, ({ sequence }) => sequence)].sort(([a], [b]) => a - b);
  for (const [at, [sequence, group]] of series.entries()) {
    const { fileName = "", total = 0 } = group[0] ?? {};
    for (let lost = (series[at - 1]?.[0] ?? sequence) + 1; lost < sequence; lost++) {
      yield fileName.replace(/(\d+)(\.\d+\.\d+)?$/, (_, digits) => numbered(lost, digits)) + (total ? ".*" : "");
    }
    const ranks = new Set(group.map(({ rank }) => rank));
    for (let rank = 0; rank < total; rank++) {
      if (!ranks.has(rank)) yield fileName.replace(/\d+$/, (digits) => numbered(rank, digits));
    }
  }
}

/** Names the files that these pieces of one result still need; undefined when they are complete. */
export function describeMissingPieces(fileNames: string[]): string | undefined {
  const missing: string[] = [];
  for (const name of eachMissing(fileNames)) if (missing.push(name) > MAX_NAMED) break;
  if (missing.length === 0) return undefined;
  const more = missing.length > MAX_NAMED ? " and more" : "";
  return `${missing.slice(0, MAX_NAMED).join(", ")}${more} ${missing.length > 1 ? "are" : "is"} missing.`;
}

/** The files that are pieces of a split result, by the name that the whole would have. */
export function groupPieces<File extends { fileName: string }>(files: File[]): Map<string, File[]> {
  const groups = Map.groupBy(files, ({ fileName }) => parsePieceName(fileName)?.result ?? "");
  const isSplit = (result: string, group: File[]) => group.some(({ fileName }) => fileName !== result);
  return new Map([...groups].filter(([result, group]) => result && group.length > 1 && isSplit(result, group)));
}
