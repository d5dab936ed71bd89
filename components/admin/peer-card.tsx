"use client";

import { Pencil, RefreshCw, Trash2 } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { IconButton } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { Notice } from "@/components/ui/states";
import { api } from "@/lib/client/api";
import { useAction } from "@/lib/client/use-action";
import { refresh } from "@/lib/client/use-api";
import type { Health } from "@/lib/contract/agent";
import { HealthBadge } from "./health-badge";

export type PeerListPath = "/api/admin/agents" | "/api/admin/mcp-servers";

type PeerCardProps = {
  /** The route that lists it. */
  listPath: PeerListPath;
  peer: { id: string; name: string; health: Health };
  title: string;
  address: string;
  badges?: ReactNode;
  /** Without it, the peer can be neither edited nor removed here. */
  onEdit?: (() => void) | undefined;
  children: ReactNode;
};

/** An agent or an MCP server, with its health, which is checked again when the card appears. */
export function PeerCard({ listPath, peer, title, address, badges, onEdit, children }: PeerCardProps) {
  const [removing, setRemoving] = useState(false);
  const check = useAction(() => checkHealth(listPath, peer.id));
  useEffect(() => void checkHealth(listPath, peer.id).catch(() => {}), [listPath, peer.id]);

  async function remove() {
    await api(`DELETE ${listPath}/{id}`, { params: { id: peer.id } });
    await refresh(listPath);
  }

  return (
    <section aria-label={title} className="card flex flex-col gap-3 p-4">
      <div className="flex items-start gap-2">
        <div className="min-w-0 flex-1">
          <div className="flex flex-wrap items-center gap-2">
            <h2 className="break-all font-semibold">{title}</h2>
            <HealthBadge health={peer.health} />
            {badges}
          </div>
          <p className="mt-1 truncate font-mono text-muted text-xs">{address}</p>
        </div>
        <div className="flex shrink-0">
          <IconButton label={`Check ${peer.name} now`} disabled={check.busy} onClick={check.run}>
            <RefreshCw className={check.busy ? "animate-spin" : undefined} />
          </IconButton>
          {onEdit && (
            <>
              <IconButton label={`Edit ${peer.name}`} onClick={onEdit}>
                <Pencil />
              </IconButton>
              <IconButton label={`Remove ${peer.name}`} onClick={() => setRemoving(true)}>
                <Trash2 />
              </IconButton>
            </>
          )}
        </div>
      </div>
      {!peer.health.ok && <Notice tone="danger">{peer.health.message}</Notice>}
      {children}
      {removing && (
        <ConfirmDialog
          title={`Remove ${peer.name}?`}
          description="Nobody will be able to call it. The files that it made stay."
          confirmLabel="Remove"
          onConfirm={remove}
          onClose={() => setRemoving(false)}
        />
      )}
    </section>
  );
}

async function checkHealth(listPath: PeerListPath, id: string) {
  await api(`POST ${listPath}/{id}/check`, { params: { id } });
  await refresh(listPath);
}
