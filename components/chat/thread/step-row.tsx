import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { cn } from "@/components/ui/cn";

type Props = { icon: ReactNode; title: string; note?: string; children: ReactNode };

/** One quiet line for a step of a reply, which unfolds to its details. */
export function StepRow({ icon, title, note, children }: Props) {
  const [open, setOpen] = useState(false);
  return (
    <div className="text-[0.8125rem]">
      <button
        type="button"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
        className="flex h-7 max-w-full items-center gap-2 rounded-md text-muted hover:text-ink"
      >
        {icon}
        <span className="max-w-64 shrink-0 truncate font-medium">{title}</span>
        {note && <span className="truncate">{note}</span>}
        <ChevronRight className={cn("-ml-1 size-3.5 transition-transform", open && "rotate-90")} />
      </button>
      {open && <div className="mt-1 ml-2 grid grid-cols-1 gap-2 border-l pl-4">{children}</div>}
    </div>
  );
}
