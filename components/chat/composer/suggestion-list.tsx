import type { ReactNode } from "react";
import { cn } from "@/components/ui/cn";

export type Choice = { key: string; icon: ReactNode; label: string; hint: string; choose(): void };

type Props = { id: string; choices: Choice[]; active: number };

const reveal = (option: HTMLElement | null) => option?.scrollIntoView({ block: "nearest" });

/** The focus stays in the composer, which moves `active`. */
export function SuggestionList({ id, choices, active }: Props) {
  return (
    <div
      id={id}
      role="listbox"
      aria-label="Suggestions"
      tabIndex={0}
      className="floating absolute inset-x-0 bottom-full mb-2 max-h-[min(20rem,35dvh)] scroll-py-1 overflow-y-auto p-1"
    >
      {choices.map(({ key, icon, label, hint, choose }, position) => (
        <div
          key={key}
          id={`${id}-${position}`}
          ref={position === active ? reveal : undefined}
          role="option"
          tabIndex={-1}
          aria-selected={position === active}
          onMouseDown={(event) => {
            event.preventDefault();
            choose();
          }}
          className={cn(
            "flex h-9 cursor-pointer items-center gap-2.5 rounded-lg px-2.5 hover:bg-sunken",
            position === active && "bg-hover hover:bg-hover",
          )}
        >
          {icon}
          <span className="max-w-3/4 shrink-0 truncate font-medium">{label}</span>
          <span className="truncate text-[0.8125rem] text-muted">{hint}</span>
        </div>
      ))}
    </div>
  );
}
