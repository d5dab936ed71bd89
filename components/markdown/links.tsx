import { ImageIcon } from "lucide-react";
import { type ComponentProps, type MouseEvent, useState } from "react";
import { apiUrl } from "@/lib/client/api";
import { useIsHydrated } from "@/lib/client/use-is-hydrated";
import { useViewerHost } from "@/lib/client/viewer-host";
import { artifactIdOf } from "./artifact-id-of";

/** The server does not know by which address the browser reached it, so it recognises only relative links. */
function useOwnArtifactId(href: string) {
  return artifactIdOf(href, useIsHydrated() ? location.origin : "http://server.invalid");
}

export function MarkdownLink({ href = "", children }: ComponentProps<"a">) {
  const { open } = useViewerHost();
  const id = useOwnArtifactId(href);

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
  const id = useOwnArtifactId(src);
  // A picture in the server's HTML can fail before `onError` listens, so hydration makes it anew.
  const key = String(useIsHydrated());
  if (allowed && id && !failed) {
    return (
      <img
        key={key}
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
