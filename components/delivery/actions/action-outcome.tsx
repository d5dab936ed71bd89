import { ExternalLink } from "lucide-react";
import { Button } from "@/components/ui/button";
import { Progress } from "@/components/ui/progress";
import { Notice } from "@/components/ui/states";
import { api } from "@/lib/client/api";
import { formatDateTime } from "@/lib/client/format";
import { useAction } from "@/lib/client/use-action";
import { refresh } from "@/lib/client/use-api";
import type { Action } from "@/lib/contract/action";
import { decisionsOf, deliveryResult, isWorking } from "./action-status";
import { onFirstClick } from "./first-click";

function Working({ action }: { action: Action }) {
  const cancel = useAction(async () => {
    await api("POST /api/actions/{id}/reject", { params: { id: action.id } });
    await refresh("/api/actions");
  });
  const message = action.progress?.message ?? (action.status === "queued" ? "Waiting to start" : "Working");
  return (
    <div className="flex items-center gap-3">
      <div className="grid min-w-0 flex-1 gap-1.5">
        <Progress label={action.title} value={action.progress?.fraction} />
        <p className="wrap-anywhere text-muted text-xs">{message}</p>
      </div>
      {action.canReject && (
        <Button size="sm" busy={cancel.busy} onClick={onFirstClick(cancel.run)}>
          Cancel
        </Button>
      )}
    </div>
  );
}

/** What has become of an action that no longer awaits approval. */
export function ActionOutcome({ action }: { action: Action }) {
  if (isWorking(action)) return <Working action={action} />;
  const { link, externalId } = deliveryResult(action);
  const note = action.result?.note;
  return (
    <>
      {action.error && (
        <Notice tone={action.status === "failed" || action.status === "denied" ? "danger" : "warning"}>
          {action.error.message}
        </Notice>
      )}
      {typeof note === "string" && <p className="wrap-anywhere whitespace-pre-wrap text-muted">{note}</p>}
      <div className="flex flex-wrap items-center justify-between gap-2">
        <p className="wrap-anywhere min-w-0 flex-1 basis-40 text-muted text-xs">
          {[...decisionsOf(action), formatDateTime(action.updatedAt), !link && externalId].filter(Boolean).join(" · ")}
        </p>
        {link && (
          <Button asChild size="sm">
            <a href={link} target="_blank" rel="noreferrer">
              View the post
              <ExternalLink className="size-3" />
            </a>
          </Button>
        )}
      </div>
    </>
  );
}
