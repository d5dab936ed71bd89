"use client";

import { Plug, Plus } from "lucide-react";
import Link from "next/link";
import { useState } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Switch } from "@/components/ui/checkbox";
import { PageHeader } from "@/components/ui/page-header";
import { EmptyState, ErrorState, LoadingState } from "@/components/ui/states";
import { Table } from "@/components/ui/table";
import { api } from "@/lib/client/api";
import { useApi } from "@/lib/client/use-api";
import type { AdminMcpServer } from "@/lib/contract/mcp";
import { MCP_SIGN_IN_PAGE } from "@/lib/contract/mcp-sign-in-page";
import { PeerCard } from "../peer-card";
import { useSavedSwitch } from "../use-saved-switch";
import { MCP_SERVERS_PATH, McpServerDialog } from "./mcp-server-dialog";

export function McpServersPage() {
  const { data, error, mutate } = useApi(MCP_SERVERS_PATH);
  const [editing, setEditing] = useState<{ server?: AdminMcpServer }>();

  return (
    <>
      <PageHeader
        title="MCP servers"
        description="Their tools are offered to the model and as slash commands, and take files by id."
        actions={
          <Button variant="primary" onClick={() => setEditing({})}>
            <Plus /> Add server
          </Button>
        }
      />
      <div className="flex flex-col gap-4">
        {error && <ErrorState error={error} onRetry={mutate} />}
        {!data && !error && <LoadingState />}
        {data?.servers.length === 0 && (
          <EmptyState icon={Plug} title="No MCP servers yet" className="card h-auto py-14">
            Add one by its URL. Servers that run as a command go in the file that <code>Mcp__ConfigFile</code> names.
          </EmptyState>
        )}
        {data?.servers.map((server) => (
          <ServerCard key={server.id} server={server} onEdit={() => setEditing({ server })} />
        ))}
      </div>
      {editing && <McpServerDialog server={editing.server} onClose={() => setEditing(undefined)} />}
    </>
  );
}

function ServerCard({ server, onEdit }: { server: AdminMcpServer; onEdit(): void }) {
  const persist = useSavedSwitch(MCP_SERVERS_PATH, server.persistResults, (persistResults) =>
    api("PATCH /api/admin/mcp-servers/{id}", { params: { id: server.id }, json: { persistResults } }),
  );
  const fromFile = server.source === "file";
  return (
    <PeerCard
      listPath={MCP_SERVERS_PATH}
      peer={server}
      title={server.name}
      address={server.url ?? "stdio"}
      badges={fromFile && <Badge>From the configuration file</Badge>}
      onEdit={fromFile ? undefined : onEdit}
    >
      {server.needsSignIn && (
        <p className="text-muted text-sm">
          Each person signs in with their own account, under{" "}
          <Link href={MCP_SIGN_IN_PAGE} className="link">
            MCP sign-ins
          </Link>
          .{server.tools.length === 0 && " Sign in yourself to see its tools here."}
        </p>
      )}
      <Switch label="Keep the files that it returns" {...persist} />
      {server.tools.length > 0 && (
        <Table label={`Tools of ${server.name}`}>
          <thead>
            <tr>
              <th>Tool</th>
              <th className="w-12 max-sm:px-1">On</th>
              <th className="w-16 max-sm:whitespace-normal max-sm:px-2">Ask before running</th>
            </tr>
          </thead>
          <tbody>
            {server.tools.map((tool) => (
              <ToolRow key={tool.name} serverId={server.id} tool={tool} />
            ))}
          </tbody>
        </Table>
      )}
    </PeerCard>
  );
}

function ToolRow({ serverId, tool }: { serverId: string; tool: AdminMcpServer["tools"][number] }) {
  const save = (json: Partial<Pick<typeof tool, "enabled" | "askBeforeRunning">>) =>
    api("PATCH /api/admin/mcp-servers/{id}/tools/{tool}", { params: { id: serverId, tool: tool.name }, json });
  const enabled = useSavedSwitch(MCP_SERVERS_PATH, tool.enabled, (enabled) => save({ enabled }));
  const ask = useSavedSwitch(MCP_SERVERS_PATH, tool.askBeforeRunning, (askBeforeRunning) => save({ askBeforeRunning }));
  return (
    <tr>
      <td className="max-w-0 whitespace-normal">
        <p className="break-words font-mono text-[0.8125rem]">{tool.name}</p>
        <p className="line-clamp-2 text-muted text-xs" title={tool.description}>
          {tool.description}
        </p>
        {tool.problem && (
          <p className="wrap-anywhere text-danger text-xs">
            Left out for models that cannot take its schema: {tool.problem}.
          </p>
        )}
      </td>
      <td className="max-sm:px-1">
        <Switch aria-label={`Offer ${tool.name}`} {...enabled} />
      </td>
      <td className="max-sm:px-2">
        <Switch aria-label={`Ask before running ${tool.name}`} disabled={!enabled.checked} {...ask} />
      </td>
    </tr>
  );
}
