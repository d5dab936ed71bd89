"use client";

import { X } from "lucide-react";
import { Dialog as Primitive } from "radix-ui";
import { type ReactNode, useRef } from "react";
import { Button } from "./button";
import { cn } from "./cn";
import { useReturnFocus } from "./use-return-focus";

type DialogProps = {
  /** Leave it out to open the dialog by mounting it. */
  open?: boolean;
  onClose(): void;
  title: ReactNode;
  description?: ReactNode;
  className?: string;
  children: ReactNode;
};

export function Dialog({ open = true, onClose, title, description, className, children }: DialogProps) {
  const returnFocus = useReturnFocus();
  const edited = useRef<Element>(null);
  return (
    <Primitive.Root open={open} onOpenChange={onClose}>
      <Primitive.Portal>
        <Primitive.Overlay className="fixed inset-0 z-50 grid grid-cols-1 scroll-pb-20 place-items-center overflow-y-auto bg-black/40 p-4">
          <Primitive.Content
            {...returnFocus}
            onChange={({ target }) => {
              edited.current = (target as Element).closest("form") ?? edited.current;
            }}
            // A stray click must not throw away what was typed.
            onInteractOutside={(event) => edited.current?.isConnected && event.preventDefault()}
            {...(!description && { "aria-describedby": undefined })}
            className={cn("floating relative w-full max-w-lg rounded-2xl p-6", className)}
          >
            <Primitive.Title className="wrap-anywhere pr-8 font-display font-medium text-[1.375rem] leading-tight">
              {title}
            </Primitive.Title>
            {description && (
              <Primitive.Description className="wrap-anywhere mt-1.5 text-muted">{description}</Primitive.Description>
            )}
            <div className="mt-5">{children}</div>
            <Primitive.Close asChild>
              <Button variant="ghost" aria-label="Close" className="absolute top-4 right-4 size-8 px-0">
                <X />
              </Button>
            </Primitive.Close>
          </Primitive.Content>
        </Primitive.Overlay>
      </Primitive.Portal>
    </Primitive.Root>
  );
}

/** They stay in view while a long dialog scrolls. */
export function DialogActions({ children }: { children: ReactNode }) {
  return (
    <div className="sticky -bottom-4 -mx-6 mt-2 -mb-3 flex flex-wrap justify-end gap-2 bg-surface px-6 py-3">
      {children}
    </div>
  );
}
