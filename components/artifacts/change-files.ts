import { toast } from "sonner";
import { api, errorMessage } from "@/lib/client/api";
import { refreshArtifacts } from "@/lib/client/artifacts";
import { formatCount } from "@/lib/client/format";
import type { BulkAction, BulkChange, BulkResult } from "@/lib/contract/library";
import { MAX_BULK_FILES } from "@/lib/contract/limits";

const outcomes: Record<BulkAction, string> = {
  pin: "pinned",
  unpin: "unpinned",
  delete: "moved to the bin",
  restore: "restored",
  purge: "deleted for good",
};

/** Tells the person what came of it, and gives the ids that were refused. */
export async function changeFiles({ ids, ...change }: BulkChange): Promise<string[]> {
  const { done, failed }: BulkResult = { done: [], failed: [] };
  try {
    for (let start = 0; start < ids.length; start += MAX_BULK_FILES) {
      const json = { ...change, ids: ids.slice(start, start + MAX_BULK_FILES) };
      const result = await api("POST /api/library/bulk", { json });
      done.push(...result.done);
      failed.push(...result.failed);
    }
  } finally {
    await refreshArtifacts();
  }
  const asked = new Set(ids);
  function count(changed: string[]) {
    const files = changed.filter((id) => asked.has(id)).length;
    const earlier = changed.length - files;
    return [files && formatCount(files, "file"), earlier && formatCount(earlier, "earlier version")]
      .filter(Boolean)
      .join(" and ");
  }
  const outcome = outcomes[change.action];
  const onClick = () =>
    changeFiles({ action: "restore", ids: done }).catch((error) => toast.error(errorMessage(error)));
  const undo = change.action === "delete" ? { label: "Undo", onClick } : undefined;
  if (done.length > 0) toast.success(`${count(done)} ${outcome}`, { action: undo });
  const refused = failed.map(({ id }) => id);
  if (failed[0]) toast.error(`${count(refused)} could not be ${outcome}`, { description: failed[0].error.message });
  return refused;
}
