import { Info } from "lucide-react";
import { type Labels, wordForPeople } from "@/lib/client/word-for-people";

const MAX_NOTES = 20;

/** What a result says that it summed, thinned or left out. A person must see it without opening anything. */
export function ToolNotes({ notes: given, labels }: { notes: unknown; labels?: Labels }) {
  const notes = [...new Set(Array.isArray(given) ? given : [])].filter((note) => typeof note === "string" && note);
  if (notes.length === 0) return null;
  return (
    <ul aria-label="Notes on this result" className="mt-1 flex flex-col gap-1 text-[0.8125rem] text-muted leading-5">
      {notes.slice(0, MAX_NOTES).map((note) => (
        <li key={note} className="flex gap-2">
          <Info aria-hidden className="mt-0.5 size-4 shrink-0 text-warning" />
          <span className="wrap-anywhere min-w-0">{wordForPeople(note, labels)}</span>
        </li>
      ))}
      {notes.length > MAX_NOTES && <li className="ml-6">And {notes.length - MAX_NOTES} more, in the result above.</li>}
    </ul>
  );
}
