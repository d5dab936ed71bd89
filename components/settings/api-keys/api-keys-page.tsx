"use client";

import { KeyRound, Plus } from "lucide-react";
import { useState } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { PageHeader } from "@/components/ui/page-header";
import { EmptyState, ErrorState, LoadingState } from "@/components/ui/states";
import { Table } from "@/components/ui/table";
import { api } from "@/lib/client/api";
import { formatDate, formatRelative } from "@/lib/client/format";
import { useApi } from "@/lib/client/use-api";
import type { ApiKey } from "@/lib/contract/account";
import { NewKeyDialog } from "./new-key-dialog";

function KeyTable({ keys, onRevoke }: { keys: ApiKey[]; onRevoke(key: ApiKey): void }) {
  return (
    <Table label="Your keys">
      <thead>
        <tr>
          <th>Name</th>
          <th>Scopes</th>
          <th className="max-sm:hidden">Created</th>
          <th className="max-sm:hidden">Last used</th>
          <th>
            <span className="sr-only">Actions</span>
          </th>
        </tr>
      </thead>
      <tbody>
        {keys.map((key) => (
          <tr key={key.id}>
            <td>
              <p className="wrap-anywhere min-w-24 font-medium">{key.name}</p>
              <code className="text-muted text-xs">{key.prefix}…</code>
            </td>
            <td>
              <div className="flex flex-wrap gap-1">
                {key.scopes.map((scope) => (
                  <Badge key={scope}>{scope}</Badge>
                ))}
              </div>
            </td>
            <td className="whitespace-nowrap text-muted max-sm:hidden">{formatDate(key.createdAt)}</td>
            <td className="whitespace-nowrap text-muted max-sm:hidden">
              {key.lastUsedAt ? formatRelative(key.lastUsedAt) : "Never"}
            </td>
            <td className="text-right">
              <Button size="sm" aria-label={`Revoke ${key.name}`} className="text-danger" onClick={() => onRevoke(key)}>
                Revoke
              </Button>
            </td>
          </tr>
        ))}
      </tbody>
    </Table>
  );
}

export function ApiKeysPage() {
  const { data, error, mutate } = useApi("/api/keys");
  const [creating, setCreating] = useState(false);
  const [revoking, setRevoking] = useState<ApiKey>();
  return (
    <>
      <PageHeader
        title="API keys"
        description="A key lets a script, an agent or an MCP client work with your files, as you."
        actions={
          <Button variant="primary" onClick={() => setCreating(true)}>
            <Plus />
            New key
          </Button>
        }
      />
      {!data && (error ? <ErrorState error={error} onRetry={mutate} /> : <LoadingState className="h-48" />)}
      {data?.keys.length === 0 && (
        <EmptyState icon={KeyRound} title="No keys yet" className="card h-auto py-14">
          Programs send a key as <code>Authorization: Bearer</code>. The routes are described in{" "}
          <a href="/api/openapi.json" className="link">
            openapi.json
          </a>
          .
        </EmptyState>
      )}
      {data && data.keys.length > 0 && <KeyTable keys={data.keys} onRevoke={setRevoking} />}
      {creating && <NewKeyDialog onCreated={mutate} onClose={() => setCreating(false)} />}
      {revoking && (
        <ConfirmDialog
          title={`Revoke ${revoking.name}?`}
          description="Programs that use this key stop working at once."
          confirmLabel="Revoke"
          onConfirm={() => api("DELETE /api/keys/{id}", { params: { id: revoking.id } }).then(() => mutate())}
          onClose={() => setRevoking(undefined)}
        />
      )}
    </>
  );
}
