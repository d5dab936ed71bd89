"use client";

import { useState } from "react";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input, Textarea } from "@/components/ui/input";
import { updateArtifact } from "@/lib/client/artifacts";
import type { ArtifactMetadata } from "@/lib/contract/artifact";

export function EditArtifactDialog({ artifact, onClose }: { artifact: ArtifactMetadata; onClose(): void }) {
  const [fileName, setFileName] = useState(artifact.fileName);
  const [description, setDescription] = useState(artifact.description ?? "");
  const [tags, setTags] = useState(artifact.tags.join(", "));

  async function save() {
    const tagList = tags
      .split(",")
      .map((tag) => tag.trim())
      .filter(Boolean);
    await updateArtifact(artifact.id, {
      fileName,
      description: description.trim() || null,
      tags: [...new Set(tagList)],
    });
  }

  return (
    <FormDialog title="Edit details" submitLabel="Save" onSubmit={save} onClose={onClose}>
      <Field label="Name">
        <Input required value={fileName} onChange={(event) => setFileName(event.target.value)} />
      </Field>
      <Field label="Description" hint="The model reads this too.">
        <Textarea value={description} onChange={(event) => setDescription(event.target.value)} />
      </Field>
      <Field label="Tags" hint="Separate them with commas.">
        <Input value={tags} onChange={(event) => setTags(event.target.value)} />
      </Field>
    </FormDialog>
  );
}
