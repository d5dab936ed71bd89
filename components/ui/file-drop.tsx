import { Upload } from "lucide-react";
import { useEffect, useEffectEvent, useState } from "react";
import { toast } from "sonner";
import { readDroppedFiles } from "@/lib/client/read-dropped-files";
import { EmptyState } from "./states";

/** `maxFiles` bounds what is taken from folders. */
type Props = { title: string; maxFiles?: number; onFiles(files: File[]): void };

/** Takes the files and folders that are dropped anywhere on the window. */
export function FileDrop({ title, maxFiles = 1000, onFiles }: Props) {
  const [isOver, setOver] = useState(false);

  const take = useEffectEvent((items: DataTransferItem[]) => {
    readDroppedFiles(items, maxFiles).then(onFiles, (error: Error) => toast.error(error.message));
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
        Files of any type are welcome, and whole folders.
      </EmptyState>
    </div>
  );
}
