"use client";

import { Bot, Plus } from "lucide-react";
import { useState } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Switch } from "@/components/ui/checkbox";
import { PageHeader } from "@/components/ui/page-header";
import { EmptyState, ErrorState, LoadingState } from "@/components/ui/states";
import { api } from "@/lib/client/api";
import { useApi } from "@/lib/client/use-api";
import type { AdminAgent } from "@/lib/contract/agent";
import { PeerCard } from "../peer-card";
import { useSavedSwitch } from "../use-saved-switch";
import { AGENTS_PATH, AgentDialog } from "./agent-dialog";

export function AgentsPage() {
  const { data, error, mutate } = useApi(AGENTS_PATH);
  const [editing, setEditing] = useState<{ agent?: AdminAgent }>();

  return (
    <>
      <PageHeader
        title="Agents"
        description="Specialists that speak A2A. The model can call them, and people can address them by name."
        actions={
          <Button variant="primary" onClick={() => setEditing({})}>
            <Plus /> Add agent
          </Button>
        }
      />
      <div className="flex flex-col gap-4">
        {error && <ErrorState error={error} onRetry={mutate} />}
        {!data && !error && <LoadingState />}
        {data?.agents.length === 0 && (
          <EmptyState icon={Bot} title="No agents yet" className="card h-auto py-14">
            Add one by its URL, or run <code>npm run examples</code> to try a modeller and a heat solver.
          </EmptyState>
        )}
        {data?.agents.map((agent) => (
          <AgentCard key={agent.id} agent={agent} onEdit={() => setEditing({ agent })} />
        ))}
      </div>
      {editing && <AgentDialog agent={editing.agent} onClose={() => setEditing(undefined)} />}
    </>
  );
}

function AgentCard({ agent, onEdit }: { agent: AdminAgent; onEdit(): void }) {
  const { card } = agent;
  const enabled = useSavedSwitch(AGENTS_PATH, agent.enabled, (enabled) =>
    api("PATCH /api/admin/agents/{id}", { params: { id: agent.id }, json: { enabled } }),
  );
  const badges = card && <Badge>A2A {card.protocolVersion}</Badge>;
  return (
    <PeerCard
      listPath={AGENTS_PATH}
      peer={agent}
      title={`@${agent.name}`}
      address={agent.url}
      badges={badges}
      onEdit={onEdit}
    >
      {card && (
        <>
          <p className="text-sm">
            {card.description}{" "}
            <span className="text-muted">
              ({card.name} {card.version})
            </span>
          </p>
          <ul aria-label="Skills" className="grid gap-2 sm:grid-cols-2">
            {card.skills.map((skill) => (
              <li
                key={skill.name + skill.description}
                className="break-words rounded-lg bg-sunken p-3 text-[0.8125rem]"
              >
                <p className="font-medium">{skill.name}</p>
                <p className="text-muted">{skill.description}</p>
                {skill.examples[0] && <p className="mt-1 italic">“{skill.examples[0]}”</p>}
              </li>
            ))}
          </ul>
        </>
      )}
      <Switch label="Available to everyone" {...enabled} />
    </PeerCard>
  );
}
