"use client";

import { Field } from "@/components/ui/field";
import { Input, Textarea } from "@/components/ui/input";
import type { AdminAgent, AgentSettings } from "@/lib/contract/agent";
import { linesOf, PeerDialog } from "../peer-dialog";

export const AGENTS_PATH = "/api/admin/agents";

const toSettings = (field: (name: string) => string): AgentSettings => ({
  name: field("name"),
  url: field("url"),
  token: field("token") || undefined,
  allowedUriPrefixes: linesOf(field("prefixes")),
  timeoutSeconds: Number(field("timeoutSeconds")) || undefined,
});

export function AgentDialog({ agent, onClose }: { agent?: AdminAgent | undefined; onClose(): void }) {
  return (
    <PeerDialog listPath={AGENTS_PATH} noun="an agent" peer={agent} toSettings={toSettings} onClose={onClose}>
      <Field label="Name" hint="People address it as @name.">
        <Input name="name" required maxLength={40} defaultValue={agent?.name} placeholder="solver" autoComplete="off" />
      </Field>
      <Field label="URL" hint="Its base address, or the address of its agent card.">
        <Input name="url" type="url" required defaultValue={agent?.url} placeholder="http://127.0.0.1:4102" />
      </Field>
      <Field
        label="Token"
        hint={agent?.hasToken ? "Leave it empty to keep the saved one." : "If the agent asks for one."}
      >
        <Input name="token" type="password" autoComplete="new-password" />
      </Field>
      <Field
        label="Allowed URI prefixes"
        hint="One a line. Vitrine reads the file, bucket and DeepLynx URIs that this agent returns only under these."
      >
        <Textarea
          name="prefixes"
          rows={2}
          defaultValue={agent?.allowedUriPrefixes.join("\n")}
          placeholder="s3://runs/heat/"
        />
      </Field>
      <Field label="Longest silence, in seconds" hint="A task that gives no news for this long is cancelled.">
        <Input name="timeoutSeconds" type="number" min={1} max={86_400} defaultValue={agent?.timeoutSeconds ?? 600} />
      </Field>
    </PeerDialog>
  );
}
