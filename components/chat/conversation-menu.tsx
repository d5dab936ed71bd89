"use client";

import { Link2, Pencil, Trash2 } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ComponentType, type FormEvent, lazy, type ReactElement, Suspense, useState } from "react";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { Dialog, DialogActions } from "@/components/ui/dialog";
import { Input } from "@/components/ui/input";
import { Menu, MenuItem } from "@/components/ui/menu";
import { api } from "@/lib/client/api";
import { renameConversation, titleOf } from "@/lib/client/conversations";
import { useAction } from "@/lib/client/use-action";
import { refresh } from "@/lib/client/use-api";
import type { Conversation } from "@/lib/contract/conversation";
import { useChatExtensions } from "./extensions";
import { MarkMenuItems } from "./mark-menu-items";
import { useConversationRights } from "./use-conversation-rights";

const ShareDialog = lazy(() => import("./sharing/share-conversation-dialog"));

type DialogProps = { conversation: Conversation; onClose(): void };

function RenameDialog({ conversation, onClose }: DialogProps) {
  const [title, setTitle] = useState(titleOf(conversation));
  const save = useAction(async (event: FormEvent) => {
    event.preventDefault();
    await renameConversation(conversation.id, title.trim());
    onClose();
  });
  return (
    <Dialog title="Rename conversation" onClose={onClose} className="max-w-md">
      <form onSubmit={save.run}>
        <Input aria-label="Title" maxLength={200} value={title} onChange={(event) => setTitle(event.target.value)} />
        <DialogActions>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" busy={save.busy} disabled={!title.trim()}>
            Rename
          </Button>
        </DialogActions>
      </form>
    </Dialog>
  );
}

function DeleteDialog({ conversation, onClose }: DialogProps) {
  const router = useRouter();

  async function remove() {
    await api("DELETE /api/conversations/{id}", { params: { id: conversation.id } });
    if (location.pathname === `/c/${conversation.id}`) router.replace("/");
    await refresh(/^\/api\/conversations(\?|$)/);
  }

  return (
    <ConfirmDialog
      title="Delete this conversation?"
      description={`The messages of “${titleOf(conversation)}” are deleted for good. Files that only it used go to the bin; pinned files stay.`}
      confirmLabel="Delete"
      onConfirm={remove}
      onClose={onClose}
    />
  );
}

export function ConversationMenu({ conversation, trigger }: { conversation: Conversation; trigger: ReactElement }) {
  const { conversationMenuItems } = useChatExtensions();
  const { mayWrite, mayManage } = useConversationRights(conversation);
  const [Shown, setShown] = useState<ComponentType<DialogProps>>();
  const showDialog = (dialog: ComponentType<DialogProps>) => setShown(() => dialog);
  return (
    <>
      <Menu trigger={trigger} align="start">
        {mayWrite && (
          <MenuItem onSelect={() => showDialog(RenameDialog)}>
            <Pencil />
            Rename
          </MenuItem>
        )}
        {mayWrite && (
          <MenuItem onSelect={() => showDialog(ShareDialog)}>
            <Link2 />
            Share
          </MenuItem>
        )}
        <MarkMenuItems conversation={conversation} />
        {conversationMenuItems.map((Item, position) => (
          <Suspense key={position}>
            <Item conversation={conversation} showDialog={showDialog} />
          </Suspense>
        ))}
        {mayManage && (
          <MenuItem danger onSelect={() => showDialog(DeleteDialog)}>
            <Trash2 />
            Delete
          </MenuItem>
        )}
      </Menu>
      <Suspense>{Shown && <Shown conversation={conversation} onClose={() => setShown(undefined)} />}</Suspense>
    </>
  );
}
