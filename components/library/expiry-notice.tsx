import { CalendarClock, Pin, X } from "lucide-react";
import Link from "next/link";
import { toast } from "sonner";
import { Button, IconButton } from "@/components/ui/button";
import { api } from "@/lib/client/api";
import { refreshArtifacts } from "@/lib/client/artifacts";
import { formatCount, formatRelative } from "@/lib/client/format";
import { useAction } from "@/lib/client/use-action";
import { useAccount, useApi } from "@/lib/client/use-api";
import { usePreference } from "@/lib/client/use-preference";
import type { ExpiringFiles } from "@/lib/contract/library";
import { EXPIRY_NOTICE_DAYS } from "@/lib/contract/limits";

const HOUR_MS = 3_600_000;
const NAMED_FILES = 3;

const markOf = ({ id, expiresAt }: ExpiringFiles["files"][number]) => id.slice(0, 8) + expiresAt.slice(5, 10);

function describe({ files, total }: ExpiringFiles) {
  const names = files.slice(0, NAMED_FILES).map(({ fileName }) => fileName);
  if (total === 1) return `${names[0]} expires ${formatRelative(files[0]?.expiresAt ?? "")}.`;
  if (total > names.length) names.push(`${(total - names.length).toLocaleString("en")} more`);
  const count = `${total.toLocaleString("en")} of your files`;
  return `${count} expire within ${EXPIRY_NOTICE_DAYS} days: ${new Intl.ListFormat("en-GB").format(names)}.`;
}

/** Tells an owner, on every page, which files are about to go. Once dismissed, it comes back for the next such file. */
export function ExpiryNotice() {
  const account = useAccount();
  const { data: expiring } = useApi("/api/library/expiring", { refreshInterval: HOUR_MS });
  const [dismissed, dismiss] = usePreference(`vitrine.expiryNotice.${account?.id}`);
  const files = expiring?.files ?? [];
  const pin = useAction(async () => {
    const ids = files.map(({ id }) => id);
    const { done, failed } = await api("POST /api/library/bulk", { json: { action: "pin", ids } });
    await refreshArtifacts();
    if (done.length > 0) toast.success(`${formatCount(done.length, "file")} pinned`);
    if (failed[0]) toast.error(`${formatCount(failed.length, "file")} could not be pinned. ${failed[0].error.message}`);
  });

  if (!account || !expiring || files.every((file) => dismissed?.includes(markOf(file)))) return null;
  return (
    <aside
      aria-label="Files that expire soon"
      className="flex flex-wrap items-center gap-x-3 gap-y-1 border-b bg-warning-soft py-1.5 pr-2 pl-4 text-[0.8125rem]"
    >
      <CalendarClock className="shrink-0 text-warning max-sm:hidden" />
      <p className="wrap-anywhere line-clamp-2 min-w-0 flex-1 basis-64">{describe(expiring)}</p>
      <div className="ml-auto flex items-center gap-3">
        <Link href="/library?view=expiring" prefetch={false} className="link">
          Review
        </Link>
        {account.allowPinning && (
          <Button size="sm" busy={pin.busy} onClick={pin.run}>
            <Pin className="size-3" />
            {expiring.total === 1 ? "Pin it" : "Pin them"}
          </Button>
        )}
        <IconButton size="sm" label="Dismiss" onClick={() => dismiss(files.map(markOf).join())}>
          <X />
        </IconButton>
      </div>
    </aside>
  );
}
