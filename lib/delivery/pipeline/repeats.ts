import { and, desc, eq, gt, inArray } from "drizzle-orm";
import { actions } from "@/db/schema/actions";
import { deliveries } from "@/db/schema/delivery";
import type { ActionPreview, ActionStatus } from "@/lib/contract/action";
import type { Services } from "@/lib/platform/services";
import type { DeliveryArgs } from "./send-delivery";

const REPEAT_HOURS = 24;
const MAX_COMPARED = 200;

const fates: Partial<Record<ActionStatus, string>> = {
  awaiting_approval: "is waiting for approval in another request",
  queued: "is already on its way",
  running: "is already on its way",
  sent: `was already sent within the last ${REPEAT_HOURS} hours`,
  unknown: `may already have been sent within the last ${REPEAT_HOURS} hours`,
};

type Content = Partial<Pick<ActionPreview, "files" | "texts">>;

/** A caption may be worded anew, so the texts count only where there is no file. */
function substanceOf({ files = [], texts = [] }: Content): string {
  return (files.length > 0 ? files.map(({ artifactId }) => artifactId) : texts.map(({ value }) => value)).join("");
}

/** Tells when the same thing went, or is going, to the same place. */
export async function repeatWarning({ db, now }: Services, draft: Content & { tool: string; args: DeliveryArgs }) {
  const substance = substanceOf(draft);
  if (!substance) return undefined;
  const recent = await db
    .select({ status: actions.status, args: actions.args, preview: actions.preview })
    .from(deliveries)
    .innerJoin(actions, eq(actions.id, deliveries.actionId))
    .where(
      and(
        eq(deliveries.connectionId, draft.args.connectionId),
        eq(deliveries.artifactIds, draft.files?.map(({ artifactId }) => artifactId) ?? []),
        eq(actions.tool, draft.tool),
        inArray(actions.status, Object.keys(fates) as ActionStatus[]),
        gt(actions.createdAt, new Date(now().getTime() - REPEAT_HOURS * 3_600_000)),
      ),
    )
    .orderBy(desc(actions.position))
    .limit(MAX_COMPARED);
  const target = JSON.stringify(draft.args);
  const same = recent.find(
    ({ args, preview }) => JSON.stringify(args) === target && substanceOf(preview) === substance,
  );
  return same && `The same ${draft.files?.length ? "file" : "text"}, to the same place, ${fates[same.status]}.`;
}
