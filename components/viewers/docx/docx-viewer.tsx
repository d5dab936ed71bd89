import { MoveHorizontal, ZoomIn, ZoomOut } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { request } from "@/lib/client/api";
import { formatCount } from "@/lib/client/format";
import { ReadingText, TextToggle } from "../document/reading-text";
import { useReading } from "../document/use-reading";
import { NotesBanner } from "../parts/notes-banner";
import { ScrollRegion } from "../parts/scroll-region";
import { Toolbar, ToolbarButton, ToolbarSpacer } from "../parts/toolbar";
import { useElementSize } from "../parts/use-element-size";
import { StageProgress, ViewerLayout } from "../parts/viewer-layout";
import type { ViewerProps } from "../viewer";
import { renderDocx } from "./render-docx";

const ZOOM = { step: 1.2, min: 0.25, max: 4, maxFitted: 1.25 };

export default function DocxViewer({ artifact, mode, source, onError }: ViewerProps) {
  const host = useRef<HTMLDivElement>(null);
  const stage = useElementSize();
  const [pageWidth, setPageWidth] = useState<number>();
  const [showsText, setShowsText] = useState(false);
  const { reading } = useReading(source, { limit: mode === "full" ? undefined : 1 });
  const [chosenZoom, setChosenZoom] = useState<number>();

  useEffect(() => {
    const stop = new AbortController();
    async function load() {
      // The server checks that the file is safe to unpack.
      await request(source.viewUrl("docx"), { signal: stop.signal });
      const file = await (await request(source.fileUrl, { signal: stop.signal })).blob();
      if (host.current) setPageWidth(await renderDocx(file, host.current));
    }
    load().catch((error) => stop.signal.aborted || onError(error));
    return () => stop.abort();
  }, [source, onError]);

  const zoom = chosenZoom ?? (pageWidth && stage.width ? Math.min(ZOOM.maxFitted, stage.width / pageWidth) : 1);
  const zoomBy = (factor: number) => setChosenZoom(Math.min(ZOOM.max, Math.max(ZOOM.min, zoom * factor)));
  // Containment keeps whatever the document positions inside this box.
  const pages = (
    <div className="mx-auto contain-paint" style={{ zoom, width: pageWidth }}>
      <div ref={host} />
    </div>
  );
  const toolbar = (
    <Toolbar label="Document tools">
      <ToolbarButton icon={ZoomOut} label="Zoom out" onClick={() => zoomBy(1 / ZOOM.step)} />
      <span className="w-10 text-center text-muted text-xs tabular-nums">{Math.round(zoom * 100)}%</span>
      <ToolbarButton icon={ZoomIn} label="Zoom in" onClick={() => zoomBy(ZOOM.step)} />
      <ToolbarButton icon={MoveHorizontal} label="Fit to width" onClick={() => setChosenZoom(undefined)} />
      <ToolbarSpacer />
      {reading && <TextToggle isOn={showsText} onChange={setShowsText} />}
    </Toolbar>
  );
  const { comments, notes = [] } = reading ?? {};
  const unseen =
    comments && !showsText ? [`It has ${formatCount(comments, "comment")}, which "Show as text" shows.`] : [];

  return (
    <ViewerLayout
      toolbar={
        <>
          {mode === "full" && toolbar}
          <NotesBanner notes={[...unseen, ...notes]} />
        </>
      }
    >
      {mode === "full" ? (
        <ScrollRegion
          ref={stage.ref}
          label={artifact.fileName}
          inert={showsText}
          className="overflow-y-scroll bg-sunken"
        >
          {pages}
        </ScrollRegion>
      ) : (
        <div ref={stage.ref} inert className="absolute inset-0">
          {pages}
        </div>
      )}
      {showsText && reading && <ReadingText reading={reading} source={source} fileName={artifact.fileName} />}
      {pageWidth === undefined && <StageProgress label="Opening the document" />}
    </ViewerLayout>
  );
}
