"use client";

import type { ReactNode } from "react";
import { useAction } from "@/lib/client/use-action";
import { Button } from "./button";
import { Dialog, DialogActions } from "./dialog";

type ConfirmDialogProps = {
  open?: boolean;
  onClose(): void;
  title: string;
  description: ReactNode;
  confirmLabel: string;
  variant?: "danger" | "primary";
  /** The dialog closes when this succeeds; a failure is shown and leaves it open. */
  onConfirm(): unknown;
  children?: ReactNode;
};

export function ConfirmDialog({
  confirmLabel,
  variant = "danger",
  onConfirm,
  children,
  ...dialog
}: ConfirmDialogProps) {
  const confirm = useAction(async () => {
    await onConfirm();
    dialog.onClose();
  });
  return (
    <Dialog {...dialog} className="max-w-md">
      {children}
      <DialogActions>
        <Button onClick={dialog.onClose}>Cancel</Button>
        <Button variant={variant} busy={confirm.busy} onClick={confirm.run}>
          {confirmLabel}
        </Button>
      </DialogActions>
    </Dialog>
  );
}
