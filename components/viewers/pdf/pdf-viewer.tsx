import "./pdf-viewer.css";
import { ListTree, Search } from "lucide-react";
import { useEffect, useState } from "react";
import { cn } from "@/components/ui/cn";
import { formatCount } from "@/lib/client/format";
import type { ViewResult } from "@/lib/client/viewer-host";
import { ReadingText, TextToggle } from "../document/reading-text";
import { useReading } from "../document/use-reading";
import { NotesBanner } from "../parts/notes-banner";
import { ToolbarButton } from "../parts/toolbar";
import { useFetched } from "../parts/use-fetched";
import { StageCard, StageProgress, ViewerLayout } from "../parts/viewer-layout";
import type { ViewerProps } from "../viewer";
import type { Reader } from "./create-reader";
import { FindBar } from "./find-bar";
import { type Outline, OutlinePanel } from "./outline-panel";
import { PasswordForm } from "./password-form";
import { PdfToolbar } from "./pdf-toolbar";
import { useReader } from "./use-reader";

export default function PdfViewer(props: ViewerProps) {
  const { container, reader, passwordRequest } = useReader(props);
  const fullReader = props.mode === "full" ? reader : undefined;
  const [searching, setSearching] = useState(false);
  const [showOutline, setShowOutline] = useState(false);
  const [showsText, setShowsText] = useState(false);
  const { reading } = useReading(props.source, { limit: props.mode === "full" ? undefined : 1 });
  const outline = useOutline(fullReader);
  useShortcuts(fullReader, setSearching);
  const isOcrDone = reading?.hasScans && reading.ocrProgress === undefined;
  const { value: ocr } = useFetched<ViewResult<"ocr-lines">>(
    fullReader && isOcrDone ? props.source.viewUrl("ocr-lines") : undefined,
  );
  useEffect(() => {
    if (ocr?.pages.length) fullReader?.addOcr(ocr.pages);
  }, [fullReader, ocr]);

  const toolbar = fullReader && (
    <>
      <PdfToolbar reader={fullReader}>
        <ToolbarButton icon={Search} label="Search" aria-pressed={searching} onClick={() => setSearching(!searching)} />
        {outline && (
          <ToolbarButton
            icon={ListTree}
            label="Outline"
            aria-pressed={showOutline}
            onClick={() => setShowOutline(!showOutline)}
          />
        )}
        {reading && <TextToggle isOn={showsText} onChange={setShowsText} />}
      </PdfToolbar>
      {searching && (
        <FindBar
          reader={fullReader}
          onClose={() => {
            setSearching(false);
            fullReader.viewer.focus();
          }}
        />
      )}
    </>
  );
  const panel = fullReader && outline && showOutline && <OutlinePanel reader={fullReader} outline={outline} />;

  return (
    <ViewerLayout
      toolbar={
        <>
          {toolbar}
          <NotesBanner notes={reading?.notes} />
        </>
      }
      panel={panel}
    >
      <div
        ref={container}
        role="document"
        inert={showsText}
        aria-label={props.artifact.fileName}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
        tabIndex={0}
        className={cn(
          "absolute inset-0 isolate border-transparent border-x-12 -outline-offset-2",
          props.mode === "full" ? "overflow-auto overflow-y-scroll" : "overflow-hidden",
        )}
      >
        <div className="pdfViewer" />
      </div>
      {showsText && reading && (
        <ReadingText reading={reading} source={props.source} fileName={props.artifact.fileName} />
      )}
      {reader && !fullReader && (
        <StageCard corner="bottom-right">{formatCount(reader.document.numPages, "page")}</StageCard>
      )}
      {!reader &&
        (passwordRequest ? <PasswordForm request={passwordRequest} /> : <StageProgress label="Opening the PDF" />)}
    </ViewerLayout>
  );
}

function useOutline(reader: Reader | undefined) {
  const [outline, setOutline] = useState<Outline>();
  useEffect(() => {
    // A broken outline is no reason to withhold the pages.
    reader?.document.getOutline().then(
      (entries) => setOutline(entries?.length ? entries : undefined),
      () => {},
    );
  }, [reader]);
  return outline;
}

/** The browser's own search would miss the pages that are not drawn, and its zoom would blur those that are. */
function useShortcuts(reader: Reader | undefined, setSearching: (searching: boolean) => void) {
  useEffect(() => {
    if (!reader) return;
    const { viewer } = reader;
    const frame = viewer.container.closest<HTMLElement>("[data-viewer]") ?? viewer.container;
    const abort = new AbortController();
    const options = { signal: abort.signal, passive: false };

    function onKeyDown(event: KeyboardEvent) {
      if (event.key !== "f" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      setSearching(true);
      const openBox = frame.querySelector<HTMLInputElement>("input[type=search]");
      openBox?.focus();
      openBox?.select();
    }
    function onWheel(event: WheelEvent) {
      if (!event.ctrlKey) return;
      event.preventDefault();
      const scaleFactor = Math.exp(-Math.max(-30, Math.min(30, event.deltaY)) / 150);
      viewer.updateScale({ scaleFactor, drawingDelay: 200 });
    }
    frame.addEventListener("keydown", onKeyDown, options);
    viewer.container.addEventListener("wheel", onWheel, options);
    return () => abort.abort();
  }, [reader, setSearching]);
}
