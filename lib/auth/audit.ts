import { auditEvents } from "@/db/schema/installation";
import type { Services } from "@/lib/platform/services";
import type { Principal } from "./principal";

/** `action` reads `subject.verb`. Admins read the log, so it names files by id only, and holds no secret. */
export async function recordAudit(
  { db, now }: Pick<Services, "db" | "now">,
  actor: Pick<Principal, "userId" | "email"> | null,
  event: { action: string; target?: string; details?: Record<string, unknown> },
) {
  await db.insert(auditEvents).values({ ...event, actorId: actor?.userId, actorEmail: actor?.email, createdAt: now() });
}
