import { and, eq, sql } from "drizzle-orm";
import type { Database } from "@/db/database";
import { whatsAppWindows } from "@/db/schema/delivery";
import { isServiceError } from "@/lib/delivery/calls/service-error";
import type { ChannelAccount } from "../channel";

const WINDOW_MS = 24 * 3_600_000;

const key = [whatsAppWindows.connectionId, whatsAppWindows.phone];
const rowOf = (connectionId: string, phone: string) =>
  and(eq(whatsAppWindows.connectionId, connectionId), eq(whatsAppWindows.phone, phone));

/** The webhook tells when someone last wrote. Without it, only WhatsApp's refusal of the last try is known. */
export async function windowFor({ services: { db, now }, connectionId }: ChannelAccount, phone: string) {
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

/** Sends a message that needs an open window, and remembers whether WhatsApp found it closed. */
export async function watchingWindow<Result>(
  { services, connectionId }: ChannelAccount,
  phone: string,
  send: () => Promise<Result>,
) {
  await recordWindowRefusal(services.db, connectionId, phone, null);
  try {
    return await send();
  } catch (error) {
    if (isServiceError(error) && error.code === "window_closed")
      await recordWindowRefusal(services.db, connectionId, phone, services.now());
    throw error;
  }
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
