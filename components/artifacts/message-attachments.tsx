import { cn } from "@/components/ui/cn";
import { isChart } from "@/components/viewers/chart/is-chart";
import type { ArtifactMetadata } from "@/lib/contract/artifact";
import { isBrowserImage } from "@/lib/contract/format-of";
import { ArtifactCard, hasPreview } from "./artifact-card";

type Props = { artifacts: ArtifactMetadata[]; align?: "start" | "end"; isCompact?: boolean };

/** The previews of a whole folder would bury the conversation. */
const MAX_PREVIEWS = 12;

const isNarrow = (artifact: ArtifactMetadata) =>
  (isBrowserImage(artifact) && !isChart(artifact)) || !hasPreview(artifact);

/** A message's files. Pictures and download chips sit two to a row; other previews take the whole width. */
export function MessageAttachments({ artifacts, align = "start", isCompact = artifacts.length > MAX_PREVIEWS }: Props) {
  if (artifacts.length === 0) return null;
  return (
    <div className="@container/files w-full">
      <div className={cn("flex flex-wrap items-start gap-2", align === "end" && "justify-end")}>
        {artifacts.map((artifact) => (
          <ArtifactCard
            key={artifact.id}
            artifact={artifact}
            isCompact={isCompact}
            className={cn("w-full", (isCompact || isNarrow(artifact)) && "@lg/files:w-[calc(50%-0.25rem)]")}
          />
        ))}
      </div>
    </div>
  );
}
