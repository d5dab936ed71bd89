import { useState } from "react";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { api } from "@/lib/client/api";
import { refresh } from "@/lib/client/use-api";
import type { Conversation } from "@/lib/contract/conversation";
import { ProjectSelect } from "./project-select";

export function MoveConversationDialog({ conversation, onClose }: { conversation: Conversation; onClose(): void }) {
  const [projectId, setProjectId] = useState(conversation.projectId ?? "");
  async function move() {
    await api("PATCH /api/conversations/{id}", {
      params: { id: conversation.id },
      json: { projectId: projectId || null },
    });
    await refresh("/api/conversations");
  }
  return (
    <FormDialog
      title="Move to a project"
      description="The project's members will see the whole conversation and its files."
      submitLabel="Move"
      onSubmit={move}
      onClose={onClose}
      className="max-w-md"
    >
      <Field label="Project">
        <ProjectSelect value={projectId} onChange={(event) => setProjectId(event.target.value)} />
      </Field>
    </FormDialog>
  );
}
