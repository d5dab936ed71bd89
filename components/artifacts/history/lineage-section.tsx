import { Maximize2 } from "lucide-react";
import { useState } from "react";
import { IconButton } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Loaded } from "@/components/ui/loaded";
import { apiUrl } from "@/lib/client/api";
import { useApi } from "@/lib/client/use-api";
import type { ArtifactMetadata } from "@/lib/contract/artifact";
import { DetailSection } from "../detail-section";
import { useOpenArtifact } from "../use-open-artifact";
import { describeMaker, LineageGraph } from "./lineage-graph";

export default function LineageSection({ artifact }: { artifact: ArtifactMetadata }) {
  const traced = useApi(apiUrl("/api/artifacts/{id}/lineage", { id: artifact.id }));
  const open = useOpenArtifact();
  const [isLarge, setLarge] = useState(false);
  const enlarge = (
    <IconButton size="sm" label="Enlarge the lineage" onClick={() => setLarge(true)}>
      <Maximize2 className="size-3.5" />
    </IconButton>
  );
  return (
    <DetailSection title="Lineage" action={Boolean(traced.data?.edges.length) && enlarge}>
      <Loaded from={traced}>
        {(lineage) =>
          lineage.edges.length === 0 ? (
            <p className="wrap-anywhere text-muted">{describeMaker(artifact)}. No other file is linked to it.</p>
          ) : (
            <>
              <LineageGraph lineage={lineage} nodeWidthFor={(columns) => (columns > 1 ? 132 : 220)} onOpen={open} />
              {lineage.truncated && <p className="mt-2 text-muted text-xs">There is more. Open a file to follow it.</p>}
              {isLarge && (
                <Dialog title={`Lineage of ${artifact.fileName}`} onClose={() => setLarge(false)} className="max-w-5xl">
                  <LineageGraph lineage={lineage} nodeWidthFor={() => 220} onOpen={open} />
                </Dialog>
              )}
            </>
          )
        }
      </Loaded>
    </DetailSection>
  );
}
