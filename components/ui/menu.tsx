"use client";

import { Check } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import type { ComponentProps, ReactElement, ReactNode } from "react";
import { cn } from "./cn";
import { useKeepMovedFocus } from "./use-keep-moved-focus";

const item =
  "flex cursor-pointer select-none items-center gap-2.5 rounded-lg px-2.5 py-1.5 text-sm outline-none data-disabled:pointer-events-none data-highlighted:bg-hover data-disabled:opacity-45";

export function Menu({
  trigger,
  className,
  ...props
}: ComponentProps<typeof DropdownMenu.Content> & { trigger: ReactElement }) {
  const keepMovedFocus = useKeepMovedFocus();
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>{trigger}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          align="end"
          sideOffset={4}
          collisionPadding={8}
          className={cn(
            "floating max-h-(--radix-popper-available-height) min-w-44 max-w-80 overflow-y-auto p-1",
            className,
          )}
          {...keepMovedFocus}
          {...props}
        />
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

export function MenuItem({
  danger,
  className,
  ...props
}: ComponentProps<typeof DropdownMenu.Item> & { danger?: boolean }) {
  return (
    <DropdownMenu.Item className={cn(item, danger ? "text-danger" : "[&>svg]:text-muted", className)} {...props} />
  );
}

type MenuChoicesProps<Value> = {
  value: Value | undefined;
  options: readonly { value: Value; label: ReactNode }[];
  onChange(value: Value): void;
};

export function MenuChoices<Value extends string>({ value, options, onChange }: MenuChoicesProps<Value>) {
  return (
    <DropdownMenu.RadioGroup value={value}>
      {options.map((option) => (
        <DropdownMenu.RadioItem
          key={option.value}
          value={option.value}
          className={item}
          onSelect={() => onChange(option.value)}
        >
          {option.label}
          <Check className={cn("ml-auto text-accent", option.value !== value && "invisible")} />
        </DropdownMenu.RadioItem>
      ))}
    </DropdownMenu.RadioGroup>
  );
}

export function MenuLabel({ children }: { children: ReactNode }) {
  return <DropdownMenu.Label className="eyebrow px-2.5 py-1.5">{children}</DropdownMenu.Label>;
}

export function MenuSeparator() {
  return <DropdownMenu.Separator className="-mx-1 my-1 h-px bg-line" />;
}
