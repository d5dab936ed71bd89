import { useRef, useState } from "react";
import useSWRImmutable from "swr/immutable";
import { ArtifactIcon } from "@/components/artifacts/artifact-icon";
import { cn } from "@/components/ui/cn";
import { apiUrl, request } from "@/lib/client/api";
import { useInView } from "@/lib/client/use-in-view";
import { useIsHydrated } from "@/lib/client/use-is-hydrated";
import type { ArtifactMetadata } from "@/lib/contract/artifact";
import { formatOf, hasFormat, isPlainText } from "@/lib/contract/format-of";

const OPENING_BYTES = 700;
const MAX_SVG_BYTES = 2 ** 20;

/** A remote body has no preview, since showing a page of the library must not download them all. */
const isStored = ({ state, body, sizeBytes }: ArtifactMetadata) => state === "ready" && body !== "uri" && sizeBytes > 0;

function pictureOf(file: ArtifactMetadata) {
  if (formatOf(file)?.hasThumbnail) return apiUrl("/api/artifacts/{id}/views/thumbnail", { id: file.id });
  return hasFormat(file, "svg") && file.sizeBytes <= MAX_SVG_BYTES
    ? apiUrl("/api/artifacts/{id}", { id: file.id })
    : undefined;
}

async function readOpening([path]: string[]) {
  const response = await request(String(path), { headers: { Range: `bytes=0-${OPENING_BYTES}` } });
  const text = new TextDecoder().decode(await response.arrayBuffer(), { stream: true });
  return /[\0\ufffd]/.test(text) ? "" : text.trim();
}

/** A picture, a PDF's first page or a text's first lines; the type's icon for all else and whatever fails. */
export function FileThumbnail({ file }: { file: ArtifactMetadata }) {
  const box = useRef<HTMLSpanElement>(null);
  const inView = useInView(box);
  const [status, setStatus] = useState<"loaded" | "failed">();
  // A picture in the server's HTML could load before `onLoad` listens, and would then stay hidden.
  const isHydrated = useIsHydrated();
  const picture = isHydrated && isStored(file) && status !== "failed" ? pictureOf(file) : undefined;
  const wantsText = inView && !picture && isStored(file) && isPlainText(file);
  const { data: opening } = useSWRImmutable(
    wantsText && [apiUrl("/api/artifacts/{id}", { id: file.id }), "opening"],
    readOpening,
    {
      keepPreviousData: true,
      shouldRetryOnError: false,
    },
  );

  return (
    <span ref={box} aria-hidden className="relative grid aspect-4/3 place-items-center overflow-hidden bg-sunken">
      {!opening && status !== "loaded" && <ArtifactIcon artifact={file} className="size-12 rounded-xl *:size-6" />}
      {opening && (
        <span
          data-text={opening}
          className="absolute inset-x-5 top-4 bottom-0 overflow-hidden whitespace-pre rounded-t-md border border-b-0 bg-surface p-2.5 font-mono text-[0.5625rem] text-muted leading-snug before:block before:overflow-hidden before:content-[attr(data-text)]"
        />
      )}
      {picture && (
        <img
          src={picture}
          alt=""
          loading="lazy"
          onLoad={() => setStatus("loaded")}
          onError={() => setStatus("failed")}
          className={cn(
            "absolute",
            file.kind === "pdf" ? "top-4 w-[calc(100%-2.5rem)] rounded-t-md border" : "size-full object-cover",
            hasFormat(file, "svg") && "bg-white object-contain",
            status !== "loaded" && "opacity-0",
          )}
        />
      )}
    </span>
  );
}
