"use client";

import { Slot } from "radix-ui";
import type { ComponentProps } from "react";
import { cn } from "./cn";
import { Spinner } from "./spinner";
import { Tooltip } from "./tooltip";

const variants = {
  primary: "bg-accent text-on-accent hover:bg-accent/90",
  secondary: "border border-line-strong/70 bg-surface text-ink hover:bg-hover",
  ghost: "text-muted hover:bg-hover hover:text-ink aria-expanded:bg-hover",
  danger: "bg-danger text-canvas hover:bg-danger/90",
};

const sizes = { sm: "h-7 gap-1.5 px-2.5 text-xs", md: "h-9 gap-2 px-3.5 text-sm" };

type ButtonProps = ComponentProps<"button"> & {
  variant?: keyof typeof variants;
  size?: keyof typeof sizes;
  /** Shows a spinner and disables the button. */
  busy?: boolean;
  /** Styles the only child, such as a link, instead of drawing a button. */
  asChild?: boolean;
};

export function Button({
  variant = "secondary",
  size = "md",
  busy,
  asChild,
  className,
  children,
  ...props
}: ButtonProps) {
  const classes = cn(
    "inline-flex shrink-0 select-none items-center justify-center whitespace-nowrap rounded-lg font-medium transition-colors",
    "disabled:pointer-events-none disabled:opacity-45 aria-pressed:bg-accent-soft aria-pressed:text-accent",
    variants[variant],
    sizes[size],
    className,
  );
  if (asChild) {
    return (
      <Slot.Root className={classes} {...props}>
        {children}
      </Slot.Root>
    );
  }
  return (
    <button type="button" className={classes} {...props} disabled={props.disabled || busy}>
      {busy && <Spinner className="text-current" />}
      {children}
    </button>
  );
}

/** `label` is both the accessible name and the tooltip. Set `aria-pressed` to make it a toggle. */
export function IconButton({ label, size = "md", className, ...props }: ButtonProps & { label: string }) {
  return (
    <Tooltip label={label}>
      <Button
        variant="ghost"
        aria-label={label}
        className={cn("px-0", size === "sm" ? "size-7" : "size-9", className)}
        {...props}
      />
    </Tooltip>
  );
}
