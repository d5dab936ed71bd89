import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { Notice } from "@/components/ui/states";
import { api, apiUrl } from "@/lib/client/api";
import { formatCount } from "@/lib/client/format";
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

/** Offers to bring existing files in line: one user's, or everyone's. `children` shows when all are. */
export function ApplyRetention({ userId, children }: { userId?: string; children?: ReactNode }) {
  const { data: impact } = useApi(apiUrl("/api/admin/retention/preview", { userId }));
  const [isAsking, setAsking] = useState(false);

  async function apply() {
    const { changed } = await api("POST /api/admin/retention/apply", { json: { userId } });
    toast.success(`${formatCount(changed, "file")} changed`);
    await refresh("/api/admin/retention/preview");
  }

  if (!impact) return null;
  if (impact.affected === 0) return children;
  const button = (
    <Button size="sm" onClick={() => setAsking(true)}>
      Apply to existing files
    </Button>
  );
  return (
    <>
      <Notice tone={impact.shortened > 0 ? "warning" : "info"} action={button}>
        {describeImpact(impact)}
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
