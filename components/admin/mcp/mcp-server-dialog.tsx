"use client";

import { Checkbox } from "@/components/ui/checkbox";
import { Field } from "@/components/ui/field";
import { Input, Textarea } from "@/components/ui/input";
import type { AdminMcpServer, McpServerSettings } from "@/lib/contract/mcp";
import { MCP_SIGN_IN_PAGE } from "@/lib/contract/mcp-sign-in-page";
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

function oauthOf(field: (name: string) => string): McpServerSettings["oauth"] {
  if (field("forgetOauth")) return null;
  const [clientId, clientSecret, scope] = ["clientId", "clientSecret", "scope"].map((name) => field(name) || undefined);
  return clientId || scope ? { clientId, clientSecret, scope } : undefined;
}

function OauthFields({ isSaved }: { isSaved: boolean }) {
  return (
    <details className="text-sm">
      <summary className="cursor-pointer font-medium">OAuth client{isSaved && " (saved)"}</summary>
      <div className="mt-3 flex flex-col gap-4">
        <p className="text-muted">
          Most servers with a sign-in need nothing here. If yours asks you to register an application, give it the
          redirect URI <code className="break-all">{location.origin + MCP_SIGN_IN_PAGE}</code>.
        </p>
        <Field label="Client id" hint={isSaved ? "Leave all three empty to keep the saved client." : undefined}>
          <Input name="clientId" autoComplete="off" spellCheck={false} />
        </Field>
        <Field label="Client secret">
          <Input name="clientSecret" type="password" autoComplete="new-password" />
        </Field>
        <Field label="Scopes" hint="With spaces between. By default, those that the server asks for.">
          <Input name="scope" autoComplete="off" spellCheck={false} />
        </Field>
        {isSaved && <Checkbox name="forgetOauth" label="Remove the saved client" />}
      </div>
    </details>
  );
}

export function McpServerDialog({ server, onClose }: { server?: AdminMcpServer | undefined; onClose(): void }) {
  const toSettings = (field: (name: string) => string): McpServerSettings => ({
    name: field("name"),
    url: field("url"),
    headers: parseHeaders(field("headers")),
    oauth: oauthOf(field),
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
      <Field label="URL" hint="Its Streamable HTTP or SSE endpoint.">
        <Input name="url" type="url" required defaultValue={server?.url ?? ""} placeholder="https://example.com/mcp" />
      </Field>
      <Field
        label="Headers"
        hint={saved ? `Leave it empty to keep the saved ones: ${saved}.` : "One a line. They are stored encrypted."}
      >
        <Textarea name="headers" rows={2} placeholder="Authorization: Bearer …" spellCheck={false} />
      </Field>
      <OauthFields isSaved={server?.hasOauthClient ?? false} />
      {!server && <Checkbox name="persistResults" label="Keep the files that it returns" defaultChecked />}
    </PeerDialog>
  );
}
