import { Download } from "lucide-react";
import { Button, IconButton } from "@/components/ui/button";
import { withQuery } from "@/lib/client/api";
import { useViewerSource } from "@/lib/client/viewer-host";
import type { ArtifactMetadata } from "@/lib/contract/artifact";

type Props = { artifact: ArtifactMetadata; size?: "sm" | "md"; withText?: boolean };

export function DownloadButton({ artifact, size, withText }: Props) {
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
