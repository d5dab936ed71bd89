"use client";

import { type FormEvent, useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog, DialogActions } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Input, Textarea } from "@/components/ui/input";
import { Notice } from "@/components/ui/states";
import { updateArtifact } from "@/lib/client/artifacts";
import { useAction } from "@/lib/client/use-action";
import type { ArtifactMetadata } from "@/lib/contract/artifact";

export function EditArtifactDialog({ artifact, onClose }: { artifact: ArtifactMetadata; onClose(): void }) {
  const [fileName, setFileName] = useState(artifact.fileName);
  const [description, setDescription] = useState(artifact.description ?? "");
  const [tags, setTags] = useState(artifact.tags.join(", "));

  const save = useAction(
    async (event: FormEvent) => {
      event.preventDefault();
      const tagList = tags
        .split(",")
        .map((tag) => tag.trim())
        .filter(Boolean);
      await updateArtifact(artifact.id, {
        fileName,
        description: description.trim() || null,
        tags: [...new Set(tagList)],
      });
      onClose();
    },
    { inline: true },
  );

  return (
    <Dialog title="Edit details" onClose={onClose}>
      <form onSubmit={save.run} className="grid gap-4">
        <Field label="Name">
          <Input required value={fileName} onChange={(event) => setFileName(event.target.value)} />
        </Field>
        <Field label="Description" hint="The model reads this too.">
          <Textarea value={description} onChange={(event) => setDescription(event.target.value)} />
        </Field>
        <Field label="Tags" hint="Separate them with commas.">
          <Input value={tags} onChange={(event) => setTags(event.target.value)} />
        </Field>
        {save.error && <Notice tone="danger">{save.error}</Notice>}
        <DialogActions>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" busy={save.busy}>
            Save
          </Button>
        </DialogActions>
      </form>
    </Dialog>
  );
}
