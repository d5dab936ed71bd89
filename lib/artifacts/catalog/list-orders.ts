import { and, isNotNull } from "drizzle-orm";
import { artifacts } from "@/db/schema/artifacts";
import type { ArtifactFilter } from "@/lib/contract/artifact";
import { type PageQuery, pageBy } from "@/lib/platform/cursor";
import type { Artifact } from "../artifact";

const { position, expiresAt } = artifacts;

/** The orders of a list. `compare` is the same order, for merging pages. */
export const listOrders = {
  newest: (query) => ({
    ...pageBy({ position }, "desc", query),
    compare: (a: Artifact, b: Artifact) => b.position - a.position,
  }),
  expiry(query) {
    const page = pageBy({ expiresAt, position }, "asc", query);
    return {
      ...page,
      where: and(isNotNull(expiresAt), page.where),
      compare: (a: Artifact, b: Artifact) => Number(a.expiresAt) - Number(b.expiresAt) || a.position - b.position,
    };
  },
} satisfies Record<NonNullable<ArtifactFilter["order"]>, (query: PageQuery) => unknown>;
