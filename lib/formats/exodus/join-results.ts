import { open } from "node:fs/promises";
import { describeMissingPieces, parsePieceName } from "@/lib/contract/exodus-pieces";
import { isAppError } from "@/lib/errors";
import { checkCount, limits } from "../mesh/limits";
import { sizeAt } from "../mesh/mesh";
import { type MeshFile, openMesh } from "../mesh/open-mesh";
import type { TaskContext } from "../tasks";
import { joinInSpace } from "./join-in-space";
import { joinInTime } from "./join-in-time";
import { type Piece, unjoinable } from "./piece";
import { writeExodus } from "./write-exodus";

function checkNames(fileNames: string[]) {
  checkCount(fileNames.length, limits.pieces, "pieces");
  const names = fileNames.flatMap((fileName) => parsePieceName(fileName) ?? []);
  const results = new Set(names.filter(({ total, sequence }) => total || sequence > 1).map(({ result }) => result));
  if (results.size > 1)
    throw unjoinable(`they are pieces of different results: ${[...results].slice(0, 5).join(", ")}.`);
  for (const group of Map.groupBy(names, ({ sequence }) => sequence).values()) {
    if (new Set(group.map(({ total }) => total)).size > 1) {
      throw unjoinable(
        "they are not split among the same number of processors. Give the pieces of one run, and no whole file.",
      );
    }
  }
  const repeated = fileNames.find((name, at) => fileNames.indexOf(name) < at && parsePieceName(name)?.total);
  if (repeated) throw unjoinable(`two of them are named "${repeated}".`);
  const missing = describeMissingPieces(fileNames);
  if (missing) throw unjoinable(missing);
}

async function openPiece(file: MeshFile): Promise<Piece> {
  const mesh = await openMesh(file).catch((error) => {
    throw isAppError(error) ? Object.assign(error, { message: `"${file.fileName}": ${error.message}` }) : error;
  });
  if (mesh.format !== "exodus") throw unjoinable(`"${file.fileName}" is not an Exodus file.`);
  return { ...mesh, fileName: file.fileName };
}

/** The pieces of one moment in a series, as one. A run that was stopped may have written its last step to only some. */
function joinProcessors(pieces: Piece[], notes: string[]): Piece {
  const first = pieces[0]!;
  if ((first.pieceCount ?? 0) > pieces.length) {
    throw unjoinable(`"${first.fileName}" is one of ${first.pieceCount} pieces, and only ${pieces.length} are here.`);
  }
  if (pieces.length === 1) return first;
  const shortest = pieces.reduce((least, piece) => (piece.times.length < least.times.length ? piece : least));
  const { times } = shortest;
  const other = pieces.find((piece) =>
    times.some((time, at) => Math.abs(piece.times[at]! - time) > 1e-6 * Math.abs(time)),
  );
  if (other)
    throw unjoinable(`"${other.fileName}" and "${shortest.fileName}" have different times. Are they of one run?`);
  if (pieces.some((piece) => piece.times.length > times.length)) {
    notes.push(
      `"${shortest.fileName}" ends after ${times.length} steps, so the later steps of other pieces are left out.`,
    );
  }
  return { ...joinInSpace(pieces), times, fileName: first.fileName };
}

/** Files are put in order by their names. Those whose names do not tell are a series if their first times differ. */
function arrange(pieces: Piece[]): Piece[][] {
  const isNamed = pieces.some(
    ({ fileName }) => parsePieceName(fileName)?.total || (parsePieceName(fileName)?.sequence ?? 1) > 1,
  );
  const momentOf = ({ fileName, times }: Piece) =>
    isNamed ? (parsePieceName(fileName)?.sequence ?? 1) : (times[0] ?? 0);
  const rankOf = ({ fileName }: Piece) => parsePieceName(fileName)?.rank ?? 0;
  const sorted = pieces.toSorted((a, b) => momentOf(a) - momentOf(b) || rankOf(a) - rankOf(b));
  return [...Map.groupBy(sorted, momentOf).values()];
}

/** Writes the pieces of a split Exodus result as one file. */
export async function joinResults(
  { files, outputPath }: { files: MeshFile[]; outputPath: string },
  context: TaskContext,
) {
  checkNames(files.map(({ fileName }) => fileName));
  await using cleanUp = new AsyncDisposableStack();
  const pieces: Piece[] = [];
  for (const file of files) pieces.push(cleanUp.adopt(await openPiece(file), (piece) => piece.close?.()));

  const notes: string[] = [];
  const series = arrange(pieces);
  const start = parsePieceName(series[0]![0]!.fileName);
  if (start && start.sequence > 1)
    notes.push(`The series begins with ${start.result}, which is missing. Its steps are left out.`);
  const whole = joinInTime(
    series.values().map((group) => joinProcessors(group, notes)),
    notes,
  );
  for (const ids of [whole.ids("node"), whole.ids("element")]) {
    if (typeof ids !== "number" && ids.some((id) => id >= 2 ** 31))
      throw unjoinable("their ids need more than 32 bits.");
  }
  const unread = new Set(pieces.flatMap((piece) => piece.unread ?? []));
  if (unread.size > 0) notes.push(`The joined file leaves out the pieces' ${[...unread].join(", ")}.`);

  const output = cleanUp.use(await open(outputPath, "w"));
  const totalBytes =
    8 * whole.times.length * whole.fields.reduce((sum, { location }) => sum + sizeAt(whole, location), 1);
  let [written, reported] = [0, 0];
  for (const chunk of writeExodus(whole)) {
    await output.writeFile(chunk);
    written += chunk.length;
    if (written - reported < 2 ** 24) continue;
    reported = written;
    context.reportProgress(Math.min(1, written / totalBytes));
  }
  return { nodes: whole.nodeCount, elements: whole.elementCount, timesteps: whole.times.length, notes };
}
