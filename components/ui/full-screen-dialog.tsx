"use client";

import { Dialog } from "radix-ui";
import type { ReactNode } from "react";
import { cn } from "./cn";
import { useReturnFocus } from "./use-return-focus";

type Props = { title: string; onClose(): void; className?: string; children: ReactNode };

/** A modal layer with no chrome of its own. It fills the window, unless `className` makes it a drawer. */
export function FullScreenDialog({ title, onClose, className, children }: Props) {
  const returnFocus = useReturnFocus();
  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Overlay className="fixed inset-0 z-40 bg-black/40" />
        <Dialog.Content
          {...returnFocus}
          aria-describedby={undefined}
          className={cn("fixed inset-0 z-40 animate-appear bg-canvas outline-none", className)}
        >
          <Dialog.Title className="sr-only">{title}</Dialog.Title>
          {children}
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
