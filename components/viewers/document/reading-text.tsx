import { FileText, Text } from "lucide-react";
import { EmptyState } from "@/components/ui/states";
import type { ViewerSource } from "@/lib/client/viewer-host";
import type { TextPart } from "@/lib/formats/text/text-parts";
import { ScrollRegion } from "../parts/scroll-region";
import { ToolbarButton } from "../parts/toolbar";
import { Blocks } from "./blocks";
import { ReadingParts } from "./reading-parts";
import type { Reading } from "./use-reading";

type Props = { reading: Reading; source: ViewerSource; fileName: string; isPreview?: boolean };

export function PartText({ part: { text, blocks }, source }: { part: TextPart; source: ViewerSource }) {
  if (blocks) return <Blocks blocks={blocks} source={source} />;
  return (
    <p dir="auto" className="whitespace-pre-wrap text-sm">
      {text}
    </p>
  );
}

/** A file as the model and the search read it. It fills a ViewerLayout's stage. */
export function ReadingText({ reading, source, fileName, isPreview }: Props) {
  if (reading.parts.length === 0) {
    return <EmptyState className="absolute inset-0 bg-surface" icon={FileText} title="This document is empty" />;
  }
  const text = (
    <div className="prose mx-auto max-w-3xl px-6 py-6">
      <ReadingParts reading={isPreview ? { ...reading, nextOffset: null } : reading} source={source}>
        {({ page, text, blocks }) => (
          <>
            {page && (
              <p data-page={page} className="border-b pt-4 pb-1 font-medium text-muted text-xs first:pt-0">
                {reading.unit === "slide" ? "Slide" : "Page"} {page}
              </p>
            )}
            <PartText part={{ text, blocks }} source={source} />
          </>
        )}
      </ReadingParts>
    </div>
  );
  if (!isPreview) return <ScrollRegion label={`Text of ${fileName}`}>{text}</ScrollRegion>;
  return (
    <div inert className="absolute inset-0 bg-surface">
      {text}
    </div>
  );
}

export function TextToggle({ isOn, onChange }: { isOn: boolean; onChange(isOn: boolean): void }) {
  return <ToolbarButton icon={Text} label="Show as text" aria-pressed={isOn} onClick={() => onChange(!isOn)} />;
}
