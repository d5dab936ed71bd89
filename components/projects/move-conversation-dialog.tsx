import { useState } from "react";
import { toast } from "sonner";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { api, errorMessage } from "@/lib/client/api";
import { formatCount } from "@/lib/client/format";
import { refresh } from "@/lib/client/use-api";
import type { Conversation } from "@/lib/contract/conversation";
import { ProjectSelect } from "./project-select";

async function warnOfFilesLeft(conversationId: string, projectId: string) {
  const { artifacts } = await api("GET /api/artifacts", { params: { conversationId, limit: 1000 } });
  const names = new Set(artifacts.flatMap((file) => (file.projectId === projectId ? [] : file.fileName)));
  if (names.size === 0) return;
  toast.warning(`${formatCount(names.size, "file")} did not move, and members may not be able to open them`, {
    description: [...names].slice(0, 5).join(", "),
    duration: 12_000,
  });
}

export function MoveConversationDialog({ conversation, onClose }: { conversation: Conversation; onClose(): void }) {
  const [projectId, setProjectId] = useState(conversation.projectId ?? "");
  async function move() {
    await api("PATCH /api/conversations/{id}", {
      params: { id: conversation.id },
      json: { projectId: projectId || null },
    });
    await refresh("/api/conversations");
    if (projectId) warnOfFilesLeft(conversation.id, projectId).catch((error) => toast.error(errorMessage(error)));
  }
  return (
    <FormDialog
      title="Move to a project"
      description="The project's members will see the whole conversation, and your own files move with it. Files that are someone else's, or that another project holds or still uses, stay where they are."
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
