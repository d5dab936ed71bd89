import { Info } from "lucide-react";
import type { ReactNode } from "react";
import { wordForPeople } from "@/lib/client/word-for-people";

/** What a preview leaves out or had to guess. `children` are controls that settle it. */
export function NotesBanner({ notes = [], children }: { notes?: readonly string[]; children?: ReactNode }) {
  if (notes.length === 0 && !children) return null;
  return (
    <div role="note" className="flex shrink-0 gap-2 border-b border-line bg-sunken px-3 py-2 text-xs text-muted">
      <Info aria-hidden className="mt-px size-3.5 shrink-0" />
      <div tabIndex={notes.length > 2 ? 0 : undefined} className="max-h-32 min-w-0 flex-1 space-y-1 overflow-y-auto">
        {notes.map((note) => (
          <p key={note} className="wrap-break-word">
            {wordForPeople(note)}
          </p>
        ))}
        {children}
      </div>
    </div>
  );
}
