import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { Notice } from "@/components/ui/states";
import { api, apiUrl } from "@/lib/client/api";
import { formatCount } from "@/lib/client/format";
import { useAction } from "@/lib/client/use-action";
import { refresh, useApi } from "@/lib/client/use-api";
import type { RetentionImpact } from "@/lib/contract/admin";

function describeImpact({ affected, shortened, overdue, unpinned }: RetentionImpact) {
  const effects = [
    [affected - shortened, "would be kept longer"],
    [shortened - overdue, "would go sooner"],
    [overdue, "would go within a day"],
  ] as const;
  const listed = effects
    .filter(([count]) => count > 0)
    .map(([count, effect]) => `${count.toLocaleString("en")} ${effect}`);
  const pins = unpinned > 0 ? ` ${formatCount(unpinned, "pin")} would be removed.` : "";
  return `The saved settings would change ${formatCount(affected, "existing file")}: ${listed.join(", ")}.${pins}`;
}

type Props = {
  userId?: string;
  /** Given while a form holds changes that are not saved, since applying goes by what is. */
  saveFirst?(): Promise<unknown>;
  children?: ReactNode;
};

/** Offers to bring existing files in line: one user's, or everyone's. `children` shows when all are. */
export function ApplyRetention({ userId, saveFirst, children }: Props) {
  const { data: impact, mutate: reload } = useApi(apiUrl("/api/admin/retention/preview", { userId }));
  const [isAsking, setAsking] = useState(false);
  const ask = useAction(async () => {
    await saveFirst?.();
    if ((await reload())?.affected) setAsking(true);
    else toast.success("No existing file needs to change");
  });

  async function apply() {
    const { changed } = await api("POST /api/admin/retention/apply", { json: { userId } });
    toast.success(`${formatCount(changed, "file")} changed`);
    await refresh("/api/admin/retention/preview");
  }

  if (!impact) return null;
  if (impact.affected === 0 && !saveFirst) return children;
  const button = (
    <Button size="sm" busy={ask.busy} onClick={ask.run}>
      Apply to existing files
    </Button>
  );
  return (
    <>
      <Notice tone={impact.shortened > 0 && !saveFirst ? "warning" : "info"} action={button}>
        {saveFirst
          ? "Saving holds for new files. Applying saves too, and then asks before it changes any file."
          : describeImpact(impact)}
      </Notice>
      {isAsking && (
        <ConfirmDialog
          title={`Change ${formatCount(impact.affected, "file")}?`}
          description={`${describeImpact(impact)} A file that expires cannot be restored.`}
          confirmLabel="Apply"
          variant={impact.shortened > 0 ? "danger" : "primary"}
          onConfirm={apply}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}
