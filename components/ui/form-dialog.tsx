"use client";

import type { ComponentProps, FormEvent, ReactNode } from "react";
import { useAction } from "@/lib/client/use-action";
import { Button } from "./button";
import { Dialog, DialogActions } from "./dialog";
import { Notice } from "./states";

type FormDialogProps = ComponentProps<typeof Dialog> & {
  submitLabel: string;
  variant?: "danger" | "primary";
  /** For a form that its owner replaces with a result. */
  staysOpen?: boolean;
  otherAction?: ReactNode;
  /** The dialog closes when this succeeds; a failure is shown in the form. */
  onSubmit(form: FormData): unknown;
};

export function FormDialog({
  submitLabel,
  variant = "primary",
  staysOpen,
  otherAction,
  onSubmit,
  children,
  ...dialog
}: FormDialogProps) {
  const submit = useAction(
    async (event: FormEvent<HTMLFormElement>) => {
      event.preventDefault();
      await onSubmit(new FormData(event.currentTarget));
      if (!staysOpen) dialog.onClose();
    },
    { inline: true },
  );
  return (
    <Dialog {...dialog}>
      <form onSubmit={submit.run}>
        <div className="grid grid-cols-1 gap-4">
          {children}
          {submit.error && <Notice tone="danger">{submit.error}</Notice>}
        </div>
        <DialogActions>
          {otherAction}
          <Button onClick={dialog.onClose}>Cancel</Button>
          <Button type="submit" variant={variant} busy={submit.busy}>
            {submitLabel}
          </Button>
        </DialogActions>
      </form>
    </Dialog>
  );
}
