"use client";

import { Cpu, Pencil, Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import { Badge } from "@/components/ui/badge";
import { Button, IconButton } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { PageHeader } from "@/components/ui/page-header";
import { EmptyState, ErrorState, LoadingState } from "@/components/ui/states";
import { api } from "@/lib/client/api";
import { useApi } from "@/lib/client/use-api";
import type { AdminModel } from "@/lib/contract/model";
import { ModelDialog } from "./model-dialog";
import { capabilityLabels } from "./model-labels";
import { presetNameOf, presets } from "./presets";
import { useConnectionTest } from "./use-connection-test";

function ModelRow({ model, onEdit, onRemove }: { model: AdminModel; onEdit(): void; onRemove(): void }) {
  const test = useConnectionTest(model);
  return (
    <li aria-label={model.label} className="grid gap-3 p-4">
      <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
        <div className="min-w-0 flex-1 basis-56">
          <p className="wrap-anywhere font-medium">
            {model.label} {model.isDefault && <Badge tone="accent">Default</Badge>}
          </p>
          <p className="wrap-anywhere text-muted text-xs">
            {[presets[presetNameOf(model)].label, model.label !== model.model && model.model, model.baseUrl]
              .filter(Boolean)
              .join(" · ")}
          </p>
          <div className="mt-2 flex flex-wrap gap-1">
            {model.capabilities.map((capability) => (
              <Badge key={capability}>{capabilityLabels[capability].name}</Badge>
            ))}
            {model.source === "environment" && <Badge tone="info">Set in the environment</Badge>}
          </div>
        </div>
        <div className="flex items-center gap-1">
          <Button size="sm" busy={test.busy} onClick={test.run}>
            Test
          </Button>
          {model.source === "admin" && (
            <>
              <IconButton size="sm" label={`Edit ${model.label}`} onClick={onEdit}>
                <Pencil className="size-3.5" />
              </IconButton>
              <IconButton size="sm" label={`Remove ${model.label}`} onClick={onRemove}>
                <Trash2 className="size-3.5" />
              </IconButton>
            </>
          )}
        </div>
      </div>
      {test.notice}
    </li>
  );
}

export function ModelsPage() {
  const { data, error, mutate } = useApi("/api/admin/models");
  const [editing, setEditing] = useState<AdminModel | "new">();
  const [removing, setRemoving] = useState<AdminModel>();
  return (
    <>
      <PageHeader
        title="Models"
        description="Everyone here can use these models. Their keys are stored encrypted."
        actions={
          <Button variant="primary" onClick={() => setEditing("new")}>
            <Plus />
            Add model
          </Button>
        }
      />
      {!data && (error ? <ErrorState error={error} onRetry={mutate} /> : <LoadingState className="h-48" />)}
      {data?.models.length === 0 && (
        <EmptyState icon={Cpu} title="No model yet" className="card h-auto py-14">
          Add one from OpenAI, Anthropic, Google, Azure or OpenRouter, or from your own Ollama, LM Studio, llama.cpp or
          vLLM.
        </EmptyState>
      )}
      <ul className="card divide-y empty:hidden">
        {data?.models.map((model) => (
          <ModelRow key={model.id} model={model} onEdit={() => setEditing(model)} onRemove={() => setRemoving(model)} />
        ))}
      </ul>
      {editing && (
        <ModelDialog
          saved={editing === "new" ? undefined : editing}
          onSaved={mutate}
          onClose={() => setEditing(undefined)}
        />
      )}
      {removing && (
        <ConfirmDialog
          title={`Remove ${removing.label}?`}
          description="Its key is erased. Conversations stay, and carry on with another model."
          confirmLabel="Remove"
          onConfirm={() => api("DELETE /api/admin/models/{id}", { params: { id: removing.id } }).then(() => mutate())}
          onClose={() => setRemoving(undefined)}
        />
      )}
    </>
  );
}
