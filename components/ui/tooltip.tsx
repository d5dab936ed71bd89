"use client";

import { Tooltip as Primitive } from "radix-ui";
import type { FocusEvent, ReactElement } from "react";

/** Focus that a dialog or menu moves by itself must not open a tooltip, which would take the next Escape. */
function ignoreMovedFocus(event: FocusEvent<HTMLElement>) {
  const from = event.relatedTarget;
  const sameLayer = from?.closest("[role=dialog]") === event.currentTarget.closest("[role=dialog]");
  if (!from || !sameLayer || !event.currentTarget.matches(":focus-visible")) event.preventDefault();
}

export function Tooltip({ label, children }: { label: string; children: ReactElement }) {
  return (
    <Primitive.Root disableHoverableContent>
      <Primitive.Trigger asChild onFocus={ignoreMovedFocus}>
        {children}
      </Primitive.Trigger>
      <Primitive.Portal>
        <Primitive.Content
          sideOffset={6}
          collisionPadding={8}
          className="pointer-events-none z-50 max-w-72 animate-appear rounded-md bg-ink px-2 py-1 text-canvas text-xs"
        >
          {label}
        </Primitive.Content>
      </Primitive.Portal>
    </Primitive.Root>
  );
}
