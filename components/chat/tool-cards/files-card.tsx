import { MessageAttachments } from "@/components/artifacts/message-attachments";
import type { ToolCardProps } from "../extensions";

/** The files that a person's `/list_artifacts` found. */
export default function FilesCard({ call: { output } }: ToolCardProps) {
  const files = output?.artifacts ?? [];
  const note = "text-[0.8125rem] text-muted";
  if (files.length === 0) return <p className={note}>No file was found.</p>;
  return (
    <>
      <MessageAttachments artifacts={files} isCompact />
      {Boolean(output?.nextCursor) && <p className={note}>These are the newest {files.length}. The library has all.</p>}
    </>
  );
}
