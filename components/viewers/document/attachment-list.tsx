import { FolderInput, Paperclip } from "lucide-react";
import { toast } from "sonner";
import { Button, IconButton } from "@/components/ui/button";
import { errorMessage, request } from "@/lib/client/api";
import { formatBytes } from "@/lib/client/format";
import type { ViewerProps } from "../viewer";
import type { Reading } from "./use-reading";

type Props = Pick<ViewerProps, "source" | "actions"> & { attachments: NonNullable<Reading["attachments"]> };

/** An e-mail's attachments, to download or to keep as files of their own. */
export function AttachmentList({ attachments, source, actions: { saveDerived } }: Props) {
  return (
    <ul aria-label="Attachments" className="flex max-h-28 shrink-0 flex-wrap gap-1.5 overflow-y-auto border-t p-2">
      {attachments.map(({ fileName, contentType, sizeBytes }, at) => {
        const url = source.viewUrl("attachment", { number: at + 1 });
        async function save() {
          await saveDerived?.(new File([await (await request(url)).blob()], fileName, { type: contentType }));
        }
        return (
          <li key={at} className="flex min-w-0 items-center">
            <Button asChild size="sm" className="min-w-0 shrink">
              <a href={url} download={fileName}>
                <Paperclip />
                <span className="max-w-48 truncate">{fileName}</span>
                <span className="font-normal text-muted">{formatBytes(sizeBytes)}</span>
              </a>
            </Button>
            {saveDerived && (
              <IconButton
                size="sm"
                label={`Save ${fileName} to your files`}
                onClick={() => save().catch((error) => toast.error(errorMessage(error)))}
              >
                <FolderInput />
              </IconButton>
            )}
          </li>
        );
      })}
    </ul>
  );
}
