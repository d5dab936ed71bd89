import { useState } from "react";
import { ArtifactIcon } from "@/components/artifacts/artifact-icon";
import { apiUrl } from "@/lib/client/api";
import { formatBytes } from "@/lib/client/format";
import type { Action, ActionFile } from "@/lib/contract/action";

function Media({ file, src }: { file: ActionFile; src: string }) {
  const [isGone, setGone] = useState(false);
  const shared = { src, onError: () => setGone(true) };
  if (isGone) return null;
  if (/^image\/(png|jpeg|gif|webp)$/.test(file.contentType)) {
    const alt = `${file.fileName}, as it goes out`;
    return <img {...shared} alt={alt} className="mx-auto my-2 max-h-56 max-w-[calc(100%-1rem)] border" />;
  }
  const player = { ...shared, controls: true, preload: "metadata", "aria-label": file.fileName };
  if (file.contentType.startsWith("video/")) return <video {...player} className="max-h-56 w-full bg-black" />;
  return file.contentType.startsWith("audio/") ? <audio {...player} className="w-full p-2" /> : null;
}

/** The very bytes that go out, which an approver may see without access to the artifact. */
export function ActionFiles({ action }: { action: Action }) {
  const { files } = action.preview;
  if (files.length === 0) return null;
  return (
    <ul className="grid grid-cols-[repeat(auto-fit,minmax(13rem,1fr))] gap-2">
      {files.map((file, index) => {
        const src = apiUrl("/api/actions/{id}/files/{index}", { id: action.id, index });
        return (
          <li key={src} className="flex min-w-0 flex-col justify-end overflow-hidden rounded-lg border bg-sunken">
            <Media file={file} src={src} />
            <div className="flex items-center gap-2.5 bg-surface p-2 not-first:border-t">
              <ArtifactIcon artifact={{ ...file, kind: "file" }} />
              <div className="min-w-0 text-xs">
                <a
                  href={src}
                  target="_blank"
                  rel="noreferrer"
                  className="block truncate font-medium text-sm hover:underline"
                >
                  {file.fileName}
                </a>
                <p className="text-muted">{[formatBytes(file.sizeBytes), ...(file.changes ?? [])].join(" · ")}</p>
              </div>
            </div>
          </li>
        );
      })}
    </ul>
  );
}
