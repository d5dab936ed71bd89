import { Presentation } from "lucide-react";
import { useState } from "react";
import { EmptyState } from "@/components/ui/states";
import { formatCount } from "@/lib/client/format";
import { NotesBanner } from "../parts/notes-banner";
import { ScrollRegion } from "../parts/scroll-region";
import { useShownPlace } from "../parts/shown-place";
import { Toolbar, ToolbarStatus } from "../parts/toolbar";
import { StageCard, StageProgress, ViewerLayout } from "../parts/viewer-layout";
import type { ViewerProps } from "../viewer";
import { Blocks } from "./blocks";
import { PagePicture } from "./page-picture";
import { ReadingParts } from "./reading-parts";
import { PartText, ReadingText, TextToggle } from "./reading-text";
import { useReading } from "./use-reading";

const REDRAWN =
  "Slides are redrawn, so fonts, shapes, effects and charts may differ, and embedded objects may be missing.";
const NOT_DRAWN = "It could not be drawn, so its text is shown.";

/** A presentation's slides with their speaker notes, or the pages of a TIFF. The server draws each as a picture. */
export default function PagesViewer({ artifact, mode, source, onError }: ViewerProps) {
  const isPreview = mode === "preview";
  const { reading } = useReading(source, { limit: isPreview ? 1 : undefined, onError });
  const [showsText, setShowsText] = useState(false);
  const [hasFailed, setHasFailed] = useState(false);
  const cited = useShownPlace();
  if (!reading) {
    return (
      <ViewerLayout>
        <StageProgress label="Opening the file" />
      </ViewerLayout>
    );
  }
  const { unit = "page", pages = 1 } = reading;
  if (pages === 0) return <EmptyState icon={Presentation} title="This presentation has no slides" />;

  const name = unit === "slide" ? "Slide" : "Page";
  const notes = [...(hasFailed ? [NOT_DRAWN] : unit === "slide" ? [REDRAWN] : []), ...(reading.notes ?? [])];
  const picture = (page: number, className: string) => (
    <PagePicture
      src={source.viewUrl(unit === "slide" ? "document-picture" : "image", { page })}
      label={`${name} ${page}`}
      onError={() => setHasFailed(true)}
      className={className}
    />
  );
  const toolbar = (
    <>
      {!isPreview && (
        <Toolbar label={`${name} tools`}>
          <ToolbarStatus>{formatCount(pages, unit)}</ToolbarStatus>
          {!hasFailed && <TextToggle isOn={showsText} onChange={setShowsText} />}
        </Toolbar>
      )}
      <NotesBanner notes={notes} />
    </>
  );

  return (
    <ViewerLayout toolbar={toolbar}>
      {showsText || hasFailed ? (
        <ReadingText reading={reading} source={source} fileName={artifact.fileName} isPreview={isPreview} />
      ) : isPreview ? (
        <>
          {picture(1, "absolute inset-3")}
          <StageCard corner="bottom-right">{formatCount(pages, unit)}</StageCard>
        </>
      ) : (
        <ScrollRegion label={artifact.fileName} className="bg-sunken">
          <div className="mx-auto max-w-4xl space-y-6 p-4">
            <ReadingParts reading={reading} source={source}>
              {({ page = 1, text, blocks }) => (
                <div data-page={page} className="space-y-2">
                  <p className="text-muted text-xs tabular-nums">
                    {name} {page}
                  </p>
                  {picture(page, "relative overflow-hidden rounded-md bg-surface shadow-raised")}
                  {cited?.text && cited.page === page ? (
                    // A picture cannot be marked, so the cited one has its text under it.
                    <div className="card prose px-4 py-3 text-sm">
                      <PartText part={{ text, blocks }} source={source} />
                    </div>
                  ) : (
                    <Blocks blocks={blocks?.filter(({ type }) => type === "aside") ?? []} source={source} />
                  )}
                </div>
              )}
            </ReadingParts>
          </div>
        </ScrollRegion>
      )}
    </ViewerLayout>
  );
}
