/** Lower case and without the dot; empty when the name has none. */
export function extensionOf(fileName: string): string {
  return /\.([^./\\]+)$/.exec(fileName.trim())?.[1]?.toLowerCase() ?? "";
}

/** `Text/CSV; charset=utf-8` gives `text/csv`. */
export function mediaTypeOf(contentType: string): string {
  return (contentType.split(";")[0] ?? "").trim().toLowerCase();
}

export const exodusExtensions = ["exo", "e", "ex2", "exii", "g"];

/** What SEACAS's decomposers and MOOSE also call pieces. Alone, these extensions mean other things too. */
export const pieceExtensions = [...exodusExtensions, "n", "nem", "par", "gen"];

/** After the format's extension: `-s002` for a later mesh of an adaptive run, `.4.0` for one processor's share. */
const EXODUS_PIECE = new RegExp(`\\.(${pieceExtensions.join("|")})(-s\\.?\\d+(\\.\\d+\\.\\d+)?|\\.\\d+\\.\\d+)$`, "i");

export function isExodusPiece(fileName: string): boolean {
  return EXODUS_PIECE.test(fileName);
}
