import { useState } from "react";
import { cn } from "@/components/ui/cn";
import { apiUrl } from "@/lib/client/api";
import { useIsHydrated } from "@/lib/client/use-is-hydrated";
import type { ArtifactMetadata } from "@/lib/contract/artifact";
import { isRasterImage } from "@/lib/contract/format-of";
import { ArtifactIcon } from "./artifact-icon";

/** The type's icon, which a stored picture covers with a small copy of itself. */
export function ArtifactThumbnail({ artifact }: { artifact: ArtifactMetadata }) {
  const [loaded, setLoaded] = useState(false);
  // A picture in the server's HTML could load before `onLoad` listens, and would then stay hidden.
  const isHydrated = useIsHydrated();
  if (!isHydrated || artifact.body === "uri" || !isRasterImage(artifact)) return <ArtifactIcon artifact={artifact} />;
  return (
    <span className="relative shrink-0">
      <ArtifactIcon artifact={artifact} />
      <img
        src={apiUrl("/api/artifacts/{id}/views/thumbnail", { id: artifact.id })}
        alt=""
        loading="lazy"
        onLoad={() => setLoaded(true)}
        className={cn("absolute inset-0 size-full rounded-lg border bg-surface object-cover", !loaded && "opacity-0")}
      />
    </span>
  );
}
