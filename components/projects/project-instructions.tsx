import { type FormEvent, useState } from "react";
import { toast } from "sonner";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Textarea } from "@/components/ui/input";
import { api } from "@/lib/client/api";
import { useAction } from "@/lib/client/use-action";
import { refresh } from "@/lib/client/use-api";
import type { Project } from "@/lib/contract/project";

export function ProjectInstructions({ project }: { project: Project }) {
  const saved = project.instructions ?? "";
  const [draft, setDraft] = useState<string>();
  const canEdit = project.role === "owner";
  const save = useAction(async (event: FormEvent) => {
    event.preventDefault();
    await api("PATCH /api/projects/{id}", {
      params: { id: project.id },
      json: { instructions: (draft ?? saved).trim() || null },
    });
    await refresh("/api/projects");
    setDraft(undefined);
    toast.success("Instructions saved");
  });
  const hint = "The assistant follows these in every conversation of this project, and can search the project's files.";
  return (
    <form onSubmit={save.run} className="card grid max-w-2xl grid-cols-1 gap-4 p-5">
      <Field label="Instructions for the assistant" hint={canEdit ? hint : `${hint} Only an owner can change them.`}>
        <Textarea
          rows={8}
          maxLength={8000}
          className="min-h-40"
          readOnly={!canEdit}
          placeholder={
            canEdit ? "We are the tenant in these leases. Answer briefly, and name the clause." : "None yet."
          }
          value={draft ?? saved}
          onChange={(event) => setDraft(event.target.value)}
        />
      </Field>
      {canEdit && (
        <Button type="submit" variant="primary" className="justify-self-start" busy={save.busy}>
          Save instructions
        </Button>
      )}
    </form>
  );
}
