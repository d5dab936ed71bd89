import { Link2 } from "lucide-react";
import { Button } from "@/components/ui/button";
import { CopyButton } from "@/components/ui/copy-button";
import { Dialog, DialogActions } from "@/components/ui/dialog";
import { Input } from "@/components/ui/input";
import { Loaded } from "@/components/ui/loaded";
import { Notice } from "@/components/ui/states";
import { api, apiUrl } from "@/lib/client/api";
import { formatCount, formatDateTime } from "@/lib/client/format";
import { useAction } from "@/lib/client/use-action";
import { useApi } from "@/lib/client/use-api";
import type { Conversation } from "@/lib/contract/conversation";
import { RevokeLinkButton, refreshLinksOf } from "./revoke-link-button";

function FileNames({ names }: { names: string[] }) {
  if (names.length === 0) return null;
  return (
    <div className="text-[0.8125rem]">
      <p className="font-medium">With {formatCount(names.length, "file")}, to view and download while they are kept:</p>
      <p className="wrap-anywhere mt-1 text-muted">{names.join(", ")}</p>
    </div>
  );
}

type Props = { conversation: Conversation; onClose(): void };

export default function ShareConversationDialog({ conversation: { id }, onClose }: Props) {
  const state = useApi(apiUrl("/api/conversations/{id}/share", { id }), { dedupingInterval: 0 });
  const publish = useAction(
    () => api("PUT /api/conversations/{id}/share", { params: { id } }).then(() => refreshLinksOf(id)),
    { inline: true },
  );
  const update = (
    <Button size="sm" busy={publish.busy} onClick={publish.run}>
      Update the link
    </Button>
  );
  return (
    <Dialog
      title="Share this conversation"
      description="Anyone with the link can read its title and its messages up to now, without an account. They see its files and the tables queried from them, but no later message, no other branch, and nothing else that a tool read."
      onClose={onClose}
    >
      <Loaded from={state}>
        {({ share, isCurrent, fileNames, addedFileNames }) => (
          <div className="grid grid-cols-1 gap-4">
            {share && (
              <div>
                <div className="flex items-center gap-1.5">
                  <Input readOnly aria-label="Link" value={share.url} onFocus={(event) => event.target.select()} />
                  <CopyButton text={share.url} label="Copy link" />
                  <RevokeLinkButton conversationId={id} />
                </div>
                <p className="wrap-anywhere mt-1 text-muted text-xs">
                  {formatCount(share.messageCount, "message")}, as of {formatDateTime(share.sharedAt)} · shared by{" "}
                  {share.sharedBy}
                </p>
              </div>
            )}
            {share && !isCurrent && (
              <Notice action={update}>
                The conversation has changed since it was shared.
                {addedFileNames.length > 0 && ` An update adds ${addedFileNames.join(", ")}.`}
              </Notice>
            )}
            <FileNames names={fileNames} />
            {publish.error && <Notice tone="danger">{publish.error}</Notice>}
          </div>
        )}
      </Loaded>
      {state.data?.share === null && (
        <DialogActions>
          <Button onClick={onClose}>Cancel</Button>
          <Button variant="primary" busy={publish.busy} onClick={publish.run}>
            <Link2 /> Create link
          </Button>
        </DialogActions>
      )}
    </Dialog>
  );
}
