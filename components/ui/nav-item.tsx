import type { LucideIcon } from "lucide-react";
import Link from "next/link";
import type { ComponentType } from "react";
import { cn } from "./cn";
import { LinkSpinner } from "./link-spinner";

export type NavLink = { href: string; label: string; icon: LucideIcon; Count?: ComponentType };

type Props = NavLink & { current: boolean; className?: string; onClick?(): void };

export function NavItem({ href, label, icon: Icon, Count, current, className, onClick }: Props) {
  return (
    <Link
      href={href}
      prefetch={false}
      aria-current={current ? "page" : undefined}
      onClick={onClick}
      className={cn(
        "flex h-9 shrink-0 items-center gap-2.5 whitespace-nowrap rounded-lg px-2.5 -outline-offset-2 hover:bg-hover",
        current && "bg-hover font-medium",
        className,
      )}
    >
      <Icon className={current ? "text-accent" : "text-muted"} />
      {label}
      <LinkSpinner />
      {Count && <Count />}
    </Link>
  );
}
