import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input, Textarea } from "@/components/ui/input";
import { api } from "@/lib/client/api";
import { refresh } from "@/lib/client/use-api";
import type { Project } from "@/lib/contract/project";

type Props = { project?: Project; onSaved?(project: Project): void; onClose(): void };

/** Edits `project`, or without it makes a new one. */
export function ProjectDialog({ project, onSaved, onClose }: Props) {
  async function save(form: FormData) {
    const json = { name: String(form.get("name")), description: String(form.get("description")) || null };
    const saved = await (project
      ? api("PATCH /api/projects/{id}", { params: { id: project.id }, json })
      : api("POST /api/projects", { json }));
    await refresh("/api/projects");
    onSaved?.(saved);
  }
  return (
    <FormDialog
      title={project ? "Edit project" : "New project"}
      submitLabel={project ? "Save" : "Create project"}
      onSubmit={save}
      onClose={onClose}
    >
      <Field label="Name">
        <Input name="name" required maxLength={200} defaultValue={project?.name} />
      </Field>
      <Field label="Description" hint="Optional.">
        <Textarea name="description" maxLength={4000} defaultValue={project?.description ?? ""} />
      </Field>
    </FormDialog>
  );
}
