"use client";

import type { FormEvent, ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Dialog, DialogActions } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/states";
import { api } from "@/lib/client/api";
import { useAction } from "@/lib/client/use-action";
import { refresh } from "@/lib/client/use-api";

type PeerDialogProps = {
  listPath: string;
  noun: string;
  /** The one to change; without it, one is added. */
  peer: { id: string; name: string } | undefined;
  /** The request's body, from the form's fields. */
  toSettings(field: (name: string) => string): object;
  onClose(): void;
  children: ReactNode;
};

export function PeerDialog({ listPath, noun, peer, toSettings, onClose, children }: PeerDialogProps) {
  const save = useAction(
    async (event: FormEvent<HTMLFormElement>) => {
      event.preventDefault();
      const form = new FormData(event.currentTarget);
      const json = toSettings((name) => String(form.get(name) ?? "").trim());
      await api(peer ? `${listPath}/${peer.id}` : listPath, { method: peer ? "PATCH" : "POST", json });
      await refresh(listPath);
      onClose();
    },
    { inline: true },
  );

  return (
    <Dialog title={peer ? `Edit ${peer.name}` : `Add ${noun}`} onClose={onClose}>
      <form onSubmit={save.run} className="flex flex-col gap-4">
        {children}
        {save.error && <Notice tone="danger">{save.error}</Notice>}
        <DialogActions>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" busy={save.busy}>
            {peer ? "Save" : "Add"}
          </Button>
        </DialogActions>
      </form>
    </Dialog>
  );
}

export const linesOf = (text: string) => text.split("\n").flatMap((line) => line.trim() || []);
