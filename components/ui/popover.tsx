"use client";

import { Popover as Primitive } from "radix-ui";
import type { ComponentProps, ReactElement } from "react";
import { cn } from "./cn";
import { useKeepMovedFocus } from "./use-keep-moved-focus";

type PopoverProps = ComponentProps<typeof Primitive.Content> & {
  trigger: ReactElement;
  label: string;
  open?: boolean;
  onOpenChange?(open: boolean): void;
};

export function Popover({ trigger, label, open, onOpenChange, className, ...props }: PopoverProps) {
  const keepMovedFocus = useKeepMovedFocus();
  return (
    <Primitive.Root open={open} onOpenChange={onOpenChange}>
      <Primitive.Trigger asChild>{trigger}</Primitive.Trigger>
      <Primitive.Portal>
        <Primitive.Content
          aria-label={label}
          sideOffset={6}
          collisionPadding={8}
          className={cn("floating max-h-(--radix-popper-available-height) w-72 overflow-y-auto p-3", className)}
          {...keepMovedFocus}
          {...props}
        />
      </Primitive.Portal>
    </Primitive.Root>
  );
}
