import { ChevronRight } from "lucide-react";
import type { PDFDocumentProxy } from "pdfjs-dist/legacy/build/pdf.mjs";
import { useState } from "react";
import { cn } from "@/components/ui/cn";
import { Panel } from "../parts/panel";
import type { Reader } from "./create-reader";

export type Outline = Awaited<ReturnType<PDFDocumentProxy["getOutline"]>>;

export function OutlinePanel({ reader, outline }: { reader: Reader; outline: Outline }) {
  return (
    <Panel label="Outline" className="p-2">
      <Entries reader={reader} entries={outline} startOpen={outline.length === 1} />
    </Panel>
  );
}

function Entries({ reader, entries, startOpen = false }: { reader: Reader; entries: Outline; startOpen?: boolean }) {
  return (
    <ul>
      {entries.map((entry, index) => (
        <Entry key={index} reader={reader} entry={entry} startOpen={startOpen} />
      ))}
    </ul>
  );
}

function Entry({ reader, entry, startOpen }: { reader: Reader; entry: Outline[number]; startOpen: boolean }) {
  const [open, setOpen] = useState(startOpen);
  const { dest, items } = entry;
  const title = entry.title || "Untitled";
  return (
    <li>
      <div className="flex items-start rounded-lg hover:bg-hover">
        <button
          type="button"
          aria-label={`Sections of ${title}`}
          aria-expanded={open}
          className={cn("grid h-7 w-6 shrink-0 place-items-center text-muted", items.length === 0 && "invisible")}
          onClick={() => setOpen(!open)}
        >
          <ChevronRight className={cn("size-3.5", open && "rotate-90")} />
        </button>
        <button
          type="button"
          dir="auto"
          className="wrap-anywhere min-h-7 flex-1 py-1 pr-2 text-start"
          onClick={() => (dest ? reader.links.goToDestination(dest) : setOpen(!open))}
        >
          {title}
        </button>
      </div>
      {open && (
        <div className="pl-3">
          <Entries reader={reader} entries={items} />
        </div>
      )}
    </li>
  );
}
