import { ImageIcon } from "lucide-react";
import { type ComponentProps, type MouseEvent, useState } from "react";
import { apiUrl } from "@/lib/client/api";
import { useViewerHost } from "@/lib/client/viewer-host";
import { artifactIdOf } from "./artifact-id-of";

function ownArtifactId(href: string) {
  return artifactIdOf(href, globalThis.location?.origin ?? "http://localhost");
}

export function MarkdownLink({ href = "", children }: ComponentProps<"a">) {
  const { open } = useViewerHost();
  const id = ownArtifactId(href);

  function openBeside(event: MouseEvent) {
    if (!id || !open || event.metaKey || event.ctrlKey) return;
    event.preventDefault();
    open(id);
  }

  if (id)
    return (
      <a href={`/artifacts/${id}`} className="link" onClick={openBeside}>
        {children}
      </a>
    );
  if (href === "" || href.startsWith("artifact:")) return <span>{children}</span>;
  if (href.startsWith("#"))
    return (
      <a href={href} className="link">
        {children}
      </a>
    );
  return (
    <a href={href} target="_blank" rel="noopener noreferrer nofollow" className="link">
      {children}
    </a>
  );
}

/** Loading a remote image would tell its host what the conversation holds, so it becomes a link. */
export function MarkdownImage({ src, alt, allowed }: { src: string; alt?: string; allowed?: boolean }) {
  const [failed, setFailed] = useState(false);
  const id = ownArtifactId(src);
  if (allowed && id && !failed) {
    return (
      <img
        src={apiUrl("/api/artifacts/{id}", { id })}
        alt={alt ?? ""}
        loading="lazy"
        onError={() => setFailed(true)}
        className="my-2 max-h-96 rounded-xl border"
      />
    );
  }
  return (
    <MarkdownLink href={src}>
      <ImageIcon className="mr-1 inline align-[-0.15em]" />
      {alt || src || "Image"}
    </MarkdownLink>
  );
}
