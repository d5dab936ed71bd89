import { Download, Ellipsis, ListX, LocateFixed, Paperclip, Pin, PinOff, Trash2 } from "lucide-react";
import { useState } from "react";
import { ArtifactThumbnail } from "@/components/artifacts/artifact-thumbnail";
import { DeleteArtifactDialog } from "@/components/artifacts/delete-artifact-dialog";
import { describeArtifact, describeExpiry, expiresSoon } from "@/components/artifacts/describe-artifact";
import { useMay } from "@/components/artifacts/use-may";
import { Button } from "@/components/ui/button";
import { Menu, MenuItem, MenuSeparator } from "@/components/ui/menu";
import { api, apiUrl } from "@/lib/client/api";
import { refreshArtifacts, updateArtifact } from "@/lib/client/artifacts";
import { useNow } from "@/lib/client/preloaded";
import { useAction } from "@/lib/client/use-action";
import { useAccount } from "@/lib/client/use-api";
import { useViewerHost } from "@/lib/client/viewer-host";
import type { ArtifactMetadata } from "@/lib/contract/artifact";
import { useChat } from "../chat-context";

export type CatalogRowProps = {
  artifact: ArtifactMetadata;
  conversationId: string;
  onJump(messageId: string): void;
  /** Closes a drawer that covers the chat. */
  onLeave?(): void;
};

function RowMenu({ artifact, conversationId, onJump, onLeave }: CatalogRowProps) {
  const { canWrite, draft } = useChat();
  const account = useAccount();
  const may = useMay(artifact);
  const [deleting, setDeleting] = useState(false);
  const { id, fileName, pinned, messageId } = artifact;
  const pin = useAction(() => updateArtifact(id, { pinned: !pinned }));
  const unlink = useAction(async () => {
    await api("DELETE /api/conversations/{id}/artifacts/{artifactId}", {
      params: { id: conversationId, artifactId: id },
    });
    await refreshArtifacts();
  });

  const inChat = (action: () => void) => () => {
    onLeave?.();
    action();
  };

  const trigger = (
    <Button variant="ghost" aria-label={`Options for ${fileName}`} className="size-7 px-0">
      <Ellipsis />
    </Button>
  );
  return (
    <>
      <Menu trigger={trigger}>
        {canWrite && (
          <MenuItem onSelect={inChat(() => draft.ask(artifact, ""))}>
            <Paperclip />
            Attach to the next message
          </MenuItem>
        )}
        {messageId && (
          <MenuItem onSelect={inChat(() => onJump(messageId))}>
            <LocateFixed />
            Go to its message
          </MenuItem>
        )}
        {artifact.body !== "none" && (
          <MenuItem asChild>
            <a href={apiUrl("/api/artifacts/{id}", { id, download: true })} download={fileName}>
              <Download />
              Download
            </a>
          </MenuItem>
        )}
        {(pinned ? may("delete") : may("write") && account?.allowPinning) && (
          <MenuItem onSelect={pin.run}>
            {pinned ? <PinOff /> : <Pin />}
            {pinned ? "Unpin" : "Pin to keep"}
          </MenuItem>
        )}
        {canWrite && (
          <>
            <MenuSeparator />
            <MenuItem onSelect={unlink.run}>
              <ListX />
              Remove from this list
            </MenuItem>
          </>
        )}
        {may("delete") && (
          <MenuItem danger onSelect={() => setDeleting(true)}>
            <Trash2 />
            Delete
          </MenuItem>
        )}
      </Menu>
      {deleting && <DeleteArtifactDialog artifact={artifact} onClose={() => setDeleting(false)} />}
    </>
  );
}

export function CatalogRow(props: CatalogRowProps) {
  const { artifact } = props;
  const now = useNow();
  const { open } = useViewerHost();
  return (
    <li className="flex animate-appear items-center rounded-xl pr-1 hover:bg-sunken has-aria-expanded:bg-sunken">
      <button
        type="button"
        title={artifact.fileName}
        onClick={() => open?.(artifact.id)}
        className="flex min-w-0 flex-1 items-center gap-2.5 rounded-xl p-2 pr-0 text-left -outline-offset-2"
      >
        <ArtifactThumbnail artifact={artifact} />
        <span className="min-w-0">
          <span className="flex items-center gap-1.5 font-medium text-[0.8125rem]">
            <span className="truncate">{artifact.fileName}</span>
            {artifact.pinned && <Pin className="size-3 fill-current text-accent" />}
          </span>
          <span className="block truncate text-[0.6875rem] text-muted leading-4">
            {describeArtifact(artifact)} ·{" "}
            <span className={expiresSoon(artifact, now) ? "text-warning" : undefined}>
              {describeExpiry(artifact, now)}
            </span>
          </span>
        </span>
      </button>
      <RowMenu {...props} />
    </li>
  );
}
