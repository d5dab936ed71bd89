import { and, eq, sql } from "drizzle-orm";
import type { Database } from "@/db/database";
import { whatsAppWindows } from "@/db/schema/delivery";
import type { Services } from "@/lib/platform/services";

const WINDOW_MS = 24 * 3_600_000;

const key = [whatsAppWindows.connectionId, whatsAppWindows.phone];
const rowOf = (connectionId: string, phone: string) =>
  and(eq(whatsAppWindows.connectionId, connectionId), eq(whatsAppWindows.phone, phone));

/** The webhook tells when someone last wrote. Without it, only WhatsApp's refusal of the last try is known. */
export async function windowFor({ db, now }: Services, connectionId: string, phone: string) {
  const [{ lastWroteAt, refusedAt } = {}] = await db.select().from(whatsAppWindows).where(rowOf(connectionId, phone));
  if (lastWroteAt && now().getTime() - lastWroteAt.getTime() > WINDOW_MS) return "closed";
  return refusedAt ? "was_closed" : "not_known_closed";
}

/** Null forgets an earlier refusal. */
export async function recordWindowRefusal(db: Database, connectionId: string, phone: string, refusedAt: Date | null) {
  if (!refusedAt) return void (await db.update(whatsAppWindows).set({ refusedAt }).where(rowOf(connectionId, phone)));
  await db
    .insert(whatsAppWindows)
    .values({ connectionId, phone, refusedAt })
    .onConflictDoUpdate({ target: key, set: { refusedAt } });
}

export async function recordIncoming(db: Database, connectionId: string, phone: string, lastWroteAt: Date) {
  await db
    .insert(whatsAppWindows)
    .values({ connectionId, phone, lastWroteAt })
    .onConflictDoUpdate({
      target: key,
      set: { lastWroteAt: sql`greatest(${whatsAppWindows.lastWroteAt}, excluded.last_wrote_at)`, refusedAt: null },
    });
}
