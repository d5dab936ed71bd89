import { CircleAlert, RotateCcw, X } from "lucide-react";
import { ArtifactThumbnail } from "@/components/artifacts/artifact-thumbnail";
import { describeArtifact } from "@/components/artifacts/describe-artifact";
import { IconButton } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { Progress } from "@/components/ui/progress";
import { Spinner } from "@/components/ui/spinner";
import { useViewerHost } from "@/lib/client/viewer-host";
import { useChat } from "../chat-context";
import type { Attachment } from "./draft";

const reveal = (chip: HTMLElement | null) => void chip?.scrollIntoView({ block: "nearest" });

export function AttachmentChip({ attachment }: { attachment: Attachment }) {
  const { draft } = useChat();
  const { open } = useViewerHost();
  const { fileName, artifact, upload, progress, error } = attachment;

  function remove() {
    draft.remove(attachment);
    draft.focus();
  }

  function tryAgain() {
    remove();
    if (upload) draft.upload(upload.file, upload.place);
  }

  return (
    <li
      ref={reveal}
      className={cn("flex w-56 items-center gap-1 rounded-xl border bg-canvas p-1.5 max-sm:w-full", error && "w-full")}
    >
      {artifact ? (
        <button
          type="button"
          title={fileName}
          onClick={() => open?.(artifact.id)}
          className="flex min-w-0 flex-1 items-center gap-2 rounded-lg text-left"
        >
          <ArtifactThumbnail artifact={artifact} />
          <span className="min-w-0">
            <span className="block truncate font-medium text-[0.8125rem]">{fileName}</span>
            <span className="block truncate text-muted text-xs">{describeArtifact(artifact)}</span>
          </span>
        </button>
      ) : (
        <>
          <span className="mr-1 grid size-9 shrink-0 place-items-center rounded-lg bg-hover">
            {error ? <CircleAlert className="text-danger" /> : <Spinner />}
          </span>
          <div className="min-w-0 flex-1">
            <p className="truncate font-medium text-[0.8125rem]">{fileName}</p>
            {error ? (
              <p role="alert" className="wrap-anywhere text-danger text-xs">
                {error}
              </p>
            ) : (
              <Progress value={progress} label={`Uploading ${fileName}`} className="my-1" />
            )}
          </div>
        </>
      )}
      {error && upload && (
        <IconButton size="sm" label={`Upload ${fileName} again`} onClick={tryAgain}>
          <RotateCcw className="size-3.5" />
        </IconButton>
      )}
      <IconButton size="sm" label={`${artifact || error ? "Remove" : "Cancel"} ${fileName}`} onClick={remove}>
        <X className="size-3.5" />
      </IconButton>
    </li>
  );
}
