import { setImmediate } from "node:timers/promises";
import { and, eq, exists, isNull, sql } from "drizzle-orm";
import type { Database } from "@/db/database";
import { artifacts } from "@/db/schema/artifacts";
import { users } from "@/db/schema/users";
import { selectArtifacts } from "../artifact";

function createFinder(db: Database) {
  const userId = sql.placeholder("userId");
  const signer = db
    .select({ id: users.id })
    .from(users)
    .where(and(eq(users.id, userId), isNull(users.disabledAt)));
  // Every download by link runs this query, and building it costs more than running it.
  const query = selectArtifacts(db, userId)
    .where(and(sql`${artifacts.id} = any(string_to_array(${sql.placeholder("ids")}, ',')::uuid[])`, exists(signer)))
    .prepare("artifacts_by_link");
  const batches = new Map<string, ReturnType<typeof openBatch>>();

  function openBatch(signerId: string) {
    const ids = new Set<string>();
    const rows = setImmediate().then((): ReturnType<typeof query.execute> => {
      batches.delete(signerId);
      return query.execute({ userId: signerId, ids: [...ids].join() });
    });
    return { ids, rows };
  }

  return async (signerId: string, artifactId: string) => {
    const batch = batches.get(signerId) ?? openBatch(signerId);
    batches.set(signerId, batch);
    batch.ids.add(artifactId);
    return (await batch.rows).find(({ id }) => id === artifactId);
  };
}

const finders = new WeakMap<Database, ReturnType<typeof createFinder>>();

/**
 * An artifact with its link's signer's role, unless that account is disabled. One signer's requests that arrive together
 * share a query. It starts after all of them have arrived, so no answer is older than its request.
 */
export function findForSigner(db: Database, signerId: string, artifactId: string) {
  const find = finders.get(db) ?? createFinder(db);
  finders.set(db, find);
  return find(signerId, artifactId);
}
