"use client";

import type { ReactNode } from "react";
import { FormDialog } from "@/components/ui/form-dialog";
import { api } from "@/lib/client/api";
import type { BodyOf } from "@/lib/client/endpoints";
import { refresh } from "@/lib/client/use-api";
import type { PeerListPath } from "./peer-card";

type PeerDialogProps = {
  listPath: PeerListPath;
  noun: string;
  /** The one to change; without it, one is added. */
  peer: { id: string; name: string } | undefined;
  /** The request's body, from the form's fields. */
  toSettings(field: (name: string) => string): BodyOf<`POST ${PeerListPath}`>;
  onClose(): void;
  children: ReactNode;
};

export function PeerDialog({ listPath, noun, peer, toSettings, onClose, children }: PeerDialogProps) {
  async function save(form: FormData) {
    const json = toSettings((name) => String(form.get(name) ?? "").trim());
    if (peer) await api(`PATCH ${listPath}/{id}`, { params: { id: peer.id }, json });
    else await api(`POST ${listPath}`, { json });
    await refresh(listPath);
  }

  return (
    <FormDialog
      title={peer ? `Edit ${peer.name}` : `Add ${noun}`}
      submitLabel={peer ? "Save" : "Add"}
      onSubmit={save}
      onClose={onClose}
    >
      {children}
    </FormDialog>
  );
}

export const linesOf = (text: string) => text.split("\n").flatMap((line) => line.trim() || []);
