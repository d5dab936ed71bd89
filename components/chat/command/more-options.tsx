import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";

export function MoreOptions({ startsOpen, children }: { startsOpen: boolean; children: ReactNode }) {
  const [open] = useState(startsOpen);
  return (
    <details
      open={open}
      className="col-span-full [&[open]>summary>svg]:rotate-90"
      // A browser cannot point at a faulty field that is folded away.
      onInvalidCapture={({ currentTarget }) => currentTarget.setAttribute("open", "")}
    >
      <summary className="flex w-fit cursor-pointer list-none items-center gap-1 rounded-md font-medium text-[0.8125rem] text-muted hover:text-ink">
        <ChevronRight className="size-3.5 transition-transform" />
        More options
      </summary>
      <div className="mt-3 grid grid-cols-1 gap-4 sm:grid-cols-2">{children}</div>
    </details>
  );
}
