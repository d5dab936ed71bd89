import { Upload } from "lucide-react";
import { useSearchParams } from "next/navigation";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import { toast } from "sonner";
import { Button } from "@/components/ui/button";
import type { ArtifactMetadata } from "@/lib/contract/artifact";
import { useChat } from "../chat-context";
import { useDraft } from "../composer/draft";

/** Uploads from inside a form. The files join the composer's attachments, as if they had been dropped there. */
export function PickerUpload({ multiple, onStored }: { multiple: boolean; onStored(files: ArtifactMetadata[]): void }) {
  const { conversationId, draft } = useChat();
  const projectId = useSearchParams().get("projectId") ?? undefined;
  const input = useRef<HTMLInputElement>(null);
  const [files, setFiles] = useState<File[]>([]);
  const mine = useDraft(draft).attachments.filter(({ upload }) => upload && files.includes(upload.file));
  const isSettled = files.length > 0 && mine.every(({ artifact, error }) => artifact || error);
  const finish = useEffectEvent(() => {
    for (const { error } of mine) if (error) toast.error(error);
    onStored(mine.flatMap(({ artifact }) => artifact ?? []));
    setFiles([]);
  });
  useEffect(() => {
    if (isSettled) finish();
  }, [isSettled]);

  return (
    <>
      <Button variant="ghost" size="sm" busy={files.length > 0} onClick={() => input.current?.click()}>
        <Upload /> Upload
      </Button>
      <input
        ref={input}
        type="file"
        hidden
        multiple={multiple}
        onChange={({ target }) => {
          const chosen = [...(target.files ?? [])];
          for (const file of chosen) draft.upload(file, { conversationId, projectId });
          setFiles(chosen);
          target.value = "";
        }}
      />
    </>
  );
}
