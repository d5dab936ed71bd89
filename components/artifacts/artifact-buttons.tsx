"use client";

import { Download, Pin } from "lucide-react";
import { Button, IconButton } from "@/components/ui/button";
import { withQuery } from "@/lib/client/api";
import { updateArtifact } from "@/lib/client/artifacts";
import { useAction } from "@/lib/client/use-action";
import { useAccount } from "@/lib/client/use-api";
import { useViewerSource } from "@/lib/client/viewer-host";
import type { ArtifactMetadata } from "@/lib/contract/artifact";
import { useMay } from "./use-may";

type Props = { artifact: ArtifactMetadata; size?: "sm" | "md" };

export function DownloadButton({ artifact, size, withText }: Props & { withText?: boolean }) {
  const { fileUrl } = useViewerSource(artifact);
  if (artifact.body === "none") return null;
  const link = (
    <a href={withQuery(fileUrl, { download: 1 })} download={artifact.fileName}>
      <Download />
      {withText && "Download"}
    </a>
  );
  if (withText)
    return (
      <Button asChild size={size}>
        {link}
      </Button>
    );
  return (
    <IconButton asChild size={size} label={`Download ${artifact.fileName}`}>
      {link}
    </IconButton>
  );
}

export function PinButton({ artifact, size }: Props) {
  const account = useAccount();
  const toggle = useAction(() => updateArtifact(artifact.id, { pinned: !artifact.pinned }));
  const may = useMay(artifact);
  if (!may("write") || (!account?.allowPinning && !artifact.pinned)) return null;
  return (
    <IconButton size={size} label={`${artifact.pinned ? "Unpin" : "Pin"} ${artifact.fileName}`} onClick={toggle.run}>
      <Pin className={artifact.pinned ? "fill-current text-accent" : undefined} />
    </IconButton>
  );
}
