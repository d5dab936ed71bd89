"use client";

import { Checkbox } from "@/components/ui/checkbox";
import { Field } from "@/components/ui/field";
import { Input, Textarea } from "@/components/ui/input";
import type { AdminMcpServer, McpServerSettings } from "@/lib/contract/mcp";
import { linesOf, PeerDialog } from "../peer-dialog";

export const MCP_SERVERS_PATH = "/api/admin/mcp-servers";

function parseHeaders(text: string) {
  const entries = linesOf(text).map((line) => {
    const [, name, value] = /^([\w-]+):\s*(.*)$/.exec(line) ?? [];
    if (!name) throw new Error("Write each header as Name: value.");
    return [name, value];
  });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

export function McpServerDialog({ server, onClose }: { server?: AdminMcpServer | undefined; onClose(): void }) {
  const toSettings = (field: (name: string) => string): McpServerSettings => ({
    name: field("name"),
    url: field("url"),
    headers: parseHeaders(field("headers")),
    persistResults: server ? undefined : Boolean(field("persistResults")),
  });
  const saved = server?.headerNames.join(", ");
  return (
    <PeerDialog
      listPath={MCP_SERVERS_PATH}
      noun="an MCP server"
      peer={server}
      toSettings={toSettings}
      onClose={onClose}
    >
      <Field label="Name" hint="Its tools are called mcp__name__tool.">
        <Input name="name" required maxLength={40} defaultValue={server?.name} autoComplete="off" />
      </Field>
      <Field label="URL" hint="Its Streamable HTTP endpoint.">
        <Input name="url" type="url" required defaultValue={server?.url ?? ""} placeholder="https://example.com/mcp" />
      </Field>
      <Field
        label="Headers"
        hint={saved ? `Leave it empty to keep the saved ones: ${saved}.` : "One a line. They are stored encrypted."}
      >
        <Textarea name="headers" rows={2} placeholder="Authorization: Bearer …" spellCheck={false} />
      </Field>
      {!server && <Checkbox name="persistResults" label="Keep the files that it returns" defaultChecked />}
    </PeerDialog>
  );
}
