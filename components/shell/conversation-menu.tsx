"use client";

import { Pencil, Trash2 } from "lucide-react";
import { useRouter } from "next/navigation";
import { type FormEvent, type ReactElement, useState } from "react";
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

function RenameDialog({ conversation, onClose }: { conversation: Conversation; onClose(): void }) {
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

export function ConversationMenu({ conversation, trigger }: { conversation: Conversation; trigger: ReactElement }) {
  const router = useRouter();
  const [dialog, setDialog] = useState<"rename" | "delete">();
  const close = () => setDialog(undefined);

  async function remove() {
    await api(`/api/conversations/${conversation.id}`, { method: "DELETE" });
    if (location.pathname === `/c/${conversation.id}`) router.replace("/");
    await refresh("/api/conversations");
  }

  return (
    <>
      <Menu trigger={trigger} align="start">
        <MenuItem onSelect={() => setDialog("rename")}>
          <Pencil />
          Rename
        </MenuItem>
        <MenuItem danger onSelect={() => setDialog("delete")}>
          <Trash2 />
          Delete
        </MenuItem>
      </Menu>
      {dialog === "rename" && <RenameDialog conversation={conversation} onClose={close} />}
      {dialog === "delete" && (
        <ConfirmDialog
          title="Delete this conversation?"
          description={`The messages of “${titleOf(conversation)}” are deleted for good. Its files stay in your library.`}
          confirmLabel="Delete"
          onConfirm={remove}
          onClose={close}
        />
      )}
    </>
  );
}
