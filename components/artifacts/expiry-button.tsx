import { CalendarClock } from "lucide-react";
import { useState } from "react";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input } from "@/components/ui/input";
import { updateArtifact } from "@/lib/client/artifacts";
import { toLocalInput } from "@/lib/client/format";
import { useAccount } from "@/lib/client/use-api";
import type { ArtifactMetadata } from "@/lib/contract/artifact";
import { useMay } from "./use-may";

const inDays = (days: number) => toLocalInput(new Date(Date.now() + days * 86_400_000));

export function ExpiryButton({ artifact }: { artifact: ArtifactMetadata }) {
  const maxDays = useAccount()?.maxRetentionDays;
  // Someone who may not delete a file can only make it stay longer.
  const earliest = useMay(artifact)("delete") ? null : artifact.expiresAt;
  const [isOpen, setOpen] = useState(false);
  const save = (form: FormData) =>
    updateArtifact(artifact.id, { expiresAt: new Date(String(form.get("expiresAt"))).toISOString() });
  return (
    <>
      <Button size="sm" onClick={() => setOpen(true)}>
        <CalendarClock className="size-3" />
        Set expiry
      </Button>
      {isOpen && (
        <FormDialog
          title="Set an expiry"
          description={`${artifact.fileName} will be removed at this time${artifact.pinned ? ", and loses its pin" : ""}.`}
          submitLabel="Save"
          onSubmit={save}
          onClose={() => setOpen(false)}
          className="max-w-md"
        >
          <Field label="Expires on" hint={maxDays ? `This server keeps files for at most ${maxDays} days.` : undefined}>
            <Input
              name="expiresAt"
              type="datetime-local"
              required
              min={earliest ? toLocalInput(new Date(Date.parse(earliest) + 60_000)) : inDays(0)}
              max={inDays(maxDays ?? 36_500)}
              defaultValue={artifact.expiresAt ? toLocalInput(new Date(artifact.expiresAt)) : inDays(maxDays ?? 30)}
            />
          </Field>
        </FormDialog>
      )}
    </>
  );
}
