import { Upload } from "lucide-react";
import { type DragEvent, type ReactNode, useState } from "react";
import { toast } from "sonner";
import { cn } from "@/components/ui/cn";
import { EmptyState } from "@/components/ui/states";
import type { Place } from "./draft";
import { useAddFiles } from "./use-add-files";

export function DropZone({ place, className, children }: { place: Place; className: string; children: ReactNode }) {
  const addFiles = useAddFiles(place);
  const [over, setOver] = useState(false);

  function onDragOver(event: DragEvent) {
    if (!addFiles || !event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    setOver(true);
  }

  function onDragLeave(event: DragEvent) {
    if (!event.currentTarget.contains(event.relatedTarget as Node | null)) setOver(false);
  }

  function onDrop(event: DragEvent) {
    setOver(false);
    if (!addFiles || event.dataTransfer.files.length === 0) return;
    event.preventDefault();
    const items = [...event.dataTransfer.items];
    const files = items.filter((item) => !item.webkitGetAsEntry()?.isDirectory);
    if (files.length < items.length) toast.error("A folder cannot be attached. Drop its files, or a ZIP of it.");
    addFiles(files.flatMap((item) => item.getAsFile() ?? []));
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the composer's button does the same by keyboard
    <div className={cn("relative", className)} onDragOver={onDragOver} onDragLeave={onDragLeave} onDrop={onDrop}>
      {children}
      {over && (
        <div className="pointer-events-none absolute inset-2 z-30 animate-appear rounded-2xl border-2 border-accent border-dashed bg-canvas/95">
          <EmptyState icon={Upload} title="Drop to attach">
            Files of any type are welcome.
          </EmptyState>
        </div>
      )}
    </div>
  );
}
