import { FileArchive, Pin, PinOff, Trash2, Undo2, X } from "lucide-react";
import { useState } from "react";
import { changeFiles } from "@/components/artifacts/change-files";
import { useMay } from "@/components/artifacts/use-may";
import { Button, IconButton } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { apiUrl, request } from "@/lib/client/api";
import { formatCount } from "@/lib/client/format";
import { useAction } from "@/lib/client/use-action";
import { useAccount } from "@/lib/client/use-api";
import type { ArtifactMetadata } from "@/lib/contract/artifact";
import type { BulkAction } from "@/lib/contract/library";
import { MAX_ZIP_FILES } from "@/lib/contract/limits";
import type { Selection } from "./use-selection";

async function downloadZip(files: ArtifactMetadata[]) {
  const ids = files.filter((file) => file.body !== "none").map((file) => file.id);
  if (ids.length === 0) throw new Error("These citations have no files to download.");
  if (ids.length > MAX_ZIP_FILES) throw new Error(`One ZIP takes up to ${MAX_ZIP_FILES} files. Select fewer.`);
  const href = apiUrl("/api/library/zip", { ids: ids.join(",") });
  // A refusal is shown here; a link by itself would only give a failed download.
  await (await request(href)).body?.cancel();
  Object.assign(document.createElement("a"), { href, download: "" }).click();
}

/** With `isByDocument`, each chosen file stands for its earlier versions too. */
type Props = { selection: Selection; inBin: boolean; isByDocument: boolean };

export function BulkBar({ selection, inBin, isByDocument }: Props) {
  const { chosen } = selection;
  const account = useAccount();
  const may = useMay(...chosen);
  const [isAsking, setAsking] = useState(false);
  const ids = chosen.map((file) => file.id);
  async function apply(action: BulkAction) {
    const refused = await changeFiles({ action, ids, withEarlierVersions: isByDocument });
    // Pinned and unpinned files stay in the list, and so stay chosen for the next step.
    if (action !== "pin" && action !== "unpin") selection.set(refused);
    await selection.reload();
  }
  const change = useAction(apply);
  const zip = useAction(() => downloadZip(chosen));
  const button = (action: BulkAction) =>
    ({ size: "sm", disabled: change.busy, onClick: () => change.run(action) }) as const;

  return (
    <section
      aria-label="Selected files"
      className="floating sticky bottom-4 z-10 mx-auto mt-5 flex w-fit flex-wrap items-center justify-center gap-1.5 py-2 pr-2 pl-4"
    >
      <span role="status" className="font-medium text-[0.8125rem]">
        {chosen.length.toLocaleString("en")} selected
      </span>
      <Button
        size="sm"
        variant="ghost"
        disabled={selection.isAll}
        busy={selection.isSelectingAll}
        onClick={selection.selectAll}
      >
        Select all
      </Button>
      {inBin && !may("delete") ? (
        <span className="px-2 text-muted text-xs">Only a file's owner or the project's can restore it.</span>
      ) : inBin ? (
        <>
          <Button {...button("restore")}>
            <Undo2 /> Restore
          </Button>
          <Button size="sm" className="text-danger" onClick={() => setAsking(true)}>
            <Trash2 /> Delete now
          </Button>
        </>
      ) : (
        <>
          {may("write") && account?.allowPinning && chosen.some((file) => !file.pinned) && (
            <Button {...button("pin")}>
              <Pin /> Pin
            </Button>
          )}
          {may("delete") && chosen.some((file) => file.pinned) && (
            <Button {...button("unpin")}>
              <PinOff /> Unpin
            </Button>
          )}
          <Button size="sm" busy={zip.busy} onClick={zip.run}>
            <FileArchive /> Download ZIP
          </Button>
          {may("delete") && (
            <Button {...button("delete")} className="text-danger">
              <Trash2 /> Delete
            </Button>
          )}
        </>
      )}
      <IconButton size="sm" label="Clear the selection" onClick={() => selection.set([])}>
        <X />
      </IconButton>
      {isAsking && (
        <ConfirmDialog
          title={`Delete ${formatCount(chosen.length, "file")} for good?`}
          description="This cannot be undone."
          confirmLabel="Delete now"
          onConfirm={() => apply("purge")}
          onClose={() => setAsking(false)}
        />
      )}
    </section>
  );
}
