import { and, arrayContains, eq, inArray, isNull, notExists, type SQL, sql } from "drizzle-orm";
import { actions } from "@/db/schema/actions";
import { connections, deliveries } from "@/db/schema/delivery";
import { users } from "@/db/schema/users";
import { openStatuses } from "@/lib/contract/action";
import type { Services } from "@/lib/platform/services";

type Context = Pick<Services, "db" | "now">;

async function denyRequests({ db, now }: Context, which: SQL | undefined, message: string) {
  await db
    .update(actions)
    .set({ status: "denied", error: { code: "forbidden", message }, progress: null, updatedAt: now() })
    .where(and(which, inArray(actions.status, openStatuses), isNull(actions.effect)));
}

/** For an account that was just disabled: denies the requests that now wait for nobody, or that could not go out. */
export async function denyStrandedRequests(context: Context, userId: string) {
  const { db } = context;
  const throughTheirs = db
    .select({ id: deliveries.actionId })
    .from(deliveries)
    .innerJoin(connections, eq(connections.id, deliveries.connectionId))
    .where(eq(connections.ownerId, userId));
  const activeApprovers = db
    .select({ id: users.id })
    .from(users)
    .where(and(sql`${users.id} = any(${actions.approverIds})`, isNull(users.disabledAt)));
  const isWaiting = eq(actions.status, "awaiting_approval");
  await denyRequests(
    context,
    inArray(actions.id, throughTheirs),
    "The account of the connection's owner was closed before this went out. Use another connection.",
  );
  await denyRequests(
    context,
    and(isWaiting, arrayContains(actions.approverIds, [userId]), notExists(activeApprovers)),
    "The account of its only approver was closed. Ask the connection's owner to name another, and ask again.",
  );
}

/** For a disabled account that is being deleted: its own requests end too, and no connection goes on naming it as an approver. */
export async function withdrawFromDeliveries(context: Context, userId: string) {
  await denyStrandedRequests(context, userId);
  await denyRequests(context, eq(actions.requesterId, userId), "The account of the person who asked was deleted.");
  await context.db
    .update(connections)
    .set({ approverIds: sql`array_remove(${connections.approverIds}, ${userId}::uuid)` })
    .where(arrayContains(connections.approverIds, [userId]));
}
