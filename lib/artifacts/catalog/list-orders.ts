import { asc, desc, isNotNull, lt, type SQL, sql } from "drizzle-orm";
import { artifacts } from "@/db/schema/artifacts";
import type { ArtifactFilter } from "@/lib/contract/artifact";
import type { Artifact } from "../artifact";

/** One order of a list, in SQL and for merging pages. A cursor holds the keys of the last row, which may since be gone. */
type ListOrder = {
  columns: SQL[];
  compare(a: Artifact, b: Artifact): number;
  keysOf(artifact: Artifact): number[];
  after(keys: number[] | undefined): SQL | undefined;
};

export const listOrders: Record<NonNullable<ArtifactFilter["order"]>, ListOrder> = {
  newest: {
    columns: [desc(artifacts.position)],
    compare: (a, b) => b.position - a.position,
    keysOf: ({ position }) => [position],
    after: (keys) => keys && lt(artifacts.position, Number(keys.at(-1))),
  },
  expiry: {
    columns: [asc(artifacts.expiresAt), asc(artifacts.position)],
    compare: (a, b) => Number(a.expiresAt) - Number(b.expiresAt) || a.position - b.position,
    keysOf: ({ expiresAt, position }) => [Number(expiresAt), position],
    after: (keys) =>
      keys
        ? sql`(${artifacts.expiresAt}, ${artifacts.position}) >
            (to_timestamp(${keys[0]}::numeric / 1000)::timestamptz(3), ${keys.at(-1)})`
        : isNotNull(artifacts.expiresAt),
  },
};
