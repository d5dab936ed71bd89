import { Trash2 } from "lucide-react";
import { useState } from "react";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { EmptyState, Notice } from "@/components/ui/states";
import { api } from "@/lib/client/api";
import { refreshArtifacts } from "@/lib/client/artifacts";
import { formatCount } from "@/lib/client/format";
import { useApi } from "@/lib/client/use-api";
import { BIN_DAYS } from "@/lib/contract/limits";
import { FileBrowser } from "./file-browser";

export function Bin() {
  const count = useApi("/api/me/usage").data?.filesInBin ?? 0;
  const [isAsking, setAsking] = useState(false);
  const emptyButton = (
    <Button size="sm" onClick={() => setAsking(true)}>
      Empty the bin
    </Button>
  );
  return (
    <>
      {count > 0 && (
        <Notice className="mb-4" action={emptyButton}>
          Files stay here for {BIN_DAYS} days, and count towards your storage until then.
        </Notice>
      )}
      <FileBrowser
        scope={{ deleted: true }}
        empty={
          <EmptyState icon={Trash2} title="The bin is empty">
            A deleted file can be restored from here for {BIN_DAYS} days.
          </EmptyState>
        }
      />
      {isAsking && (
        <ConfirmDialog
          title="Empty the bin?"
          description={`This deletes ${formatCount(count, "file")} of yours for good. It cannot be undone.`}
          confirmLabel="Empty the bin"
          onConfirm={() => api("DELETE /api/library/bin").then(refreshArtifacts)}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}
