import { Upload } from "lucide-react";
import { useEffect, useEffectEvent, useState } from "react";
import { toast } from "sonner";
import { EmptyState } from "./states";

/** Takes the files that are dropped anywhere on the window. */
export function FileDrop({ title, onFiles }: { title: string; onFiles(files: File[]): void }) {
  const [isOver, setOver] = useState(false);

  const take = useEffectEvent((items: DataTransferItem[]) => {
    const files = items.filter((item) => !item.webkitGetAsEntry()?.isDirectory);
    if (files.length < items.length) toast.error("A folder cannot be uploaded. Drop its files, or a ZIP of it.");
    onFiles(files.flatMap((item) => item.getAsFile() ?? []));
  });

  useEffect(() => {
    const unmounted = new AbortController();
    const on = (type: `drag${"start" | "end" | "over" | "leave"}` | "drop", listener: (event: DragEvent) => void) =>
      window.addEventListener(type, listener, { signal: unmounted.signal });
    // A picture that is dragged within the page counts as a file too.
    let isFromPage = false;
    const bringsFiles = ({ dataTransfer }: DragEvent) => !isFromPage && dataTransfer?.types.includes("Files");

    on("dragstart", () => (isFromPage = true));
    on("dragend", () => (isFromPage = false));
    on("dragleave", ({ relatedTarget }) => relatedTarget || setOver(false));
    on("dragover", (event) => {
      if (!bringsFiles(event)) return;
      event.preventDefault();
      setOver(true);
    });
    on("drop", (event) => {
      setOver(false);
      if (!bringsFiles(event)) return;
      event.preventDefault();
      take([...(event.dataTransfer?.items ?? [])]);
    });
    return () => unmounted.abort();
  }, []);

  if (!isOver) return null;
  return (
    <div className="pointer-events-none fixed inset-2 z-50 animate-appear rounded-2xl border-2 border-accent border-dashed bg-canvas/95">
      <EmptyState icon={Upload} title={title}>
        Files of any type are welcome.
      </EmptyState>
    </div>
  );
}
