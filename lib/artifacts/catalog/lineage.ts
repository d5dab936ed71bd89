import { and, arrayOverlaps, asc, inArray, isNull, notInArray, type SQL } from "drizzle-orm";
import { type ArtifactRow, artifacts } from "@/db/schema/artifacts";
import type { Principal } from "@/lib/auth/principal";
import type { Lineage } from "@/lib/contract/library";
import type { Services } from "@/lib/platform/services";
import { requireArtifact, visibleTo } from "../access";
import { stateOf } from "../artifact";

const MAX_GENERATIONS = 4;
const MAX_PER_GENERATION = 12;

const idsOf = (rows: ArtifactRow[]) => rows.map((row) => row.id);
const sourcesOf = (rows: ArtifactRow[]) =>
  inArray(
    artifacts.id,
    rows.flatMap((row) => row.derivedFrom),
  );
const resultsOf = (rows: ArtifactRow[]) =>
  and(arrayOverlaps(artifacts.derivedFrom, idsOf(rows)), isNull(artifacts.deletedAt));

/** What a file came from and what was made from it, as far as the principal may see them. */
export async function traceLineage(services: Services, principal: Principal, id: string): Promise<Lineage> {
  const root = await requireArtifact(services, principal, id, "read");
  const { condition } = await visibleTo(services, principal);
  const found: (ArtifactRow & { generation: number })[] = [{ ...root, generation: 0 }];
  let truncated = false;

  async function walk(direction: 1 | -1, relativesOf: (rows: ArtifactRow[]) => SQL | undefined) {
    let rows: ArtifactRow[] = [root];
    for (let distance = 1; rows.length > 0; distance++) {
      const room = distance > MAX_GENERATIONS ? 0 : MAX_PER_GENERATION;
      const relatives = await services.db
        .select()
        .from(artifacts)
        .where(and(relativesOf(rows), notInArray(artifacts.id, idsOf(found)), condition))
        .orderBy(asc(artifacts.createdAt), asc(artifacts.position))
        .limit(room + 1);
      truncated ||= relatives.length > room;
      rows = relatives.slice(0, room);
      found.push(...rows.map((row) => ({ ...row, generation: direction * distance })));
    }
  }
  await walk(-1, sourcesOf);
  await walk(1, resultsOf);

  const shown = new Set(idsOf(found));
  return {
    nodes: found.map((row) => {
      const { id, fileName, contentType, kind, origin, producerAgentId, version, generation } = row;
      const state = stateOf(row, services.now());
      return { id, fileName, contentType, kind, origin, producerAgentId, version, generation, state };
    }),
    edges: found.flatMap((row) =>
      row.derivedFrom.filter((from) => shown.has(from)).map((from) => ({ from, to: row.id })),
    ),
    truncated,
  };
}
