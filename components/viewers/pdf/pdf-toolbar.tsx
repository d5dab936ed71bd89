import { ChevronDown, ChevronUp, RotateCw, ZoomIn, ZoomOut } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Input, Select } from "@/components/ui/input";
import { Toolbar, ToolbarButton, ToolbarDivider, ToolbarSpacer } from "../parts/toolbar";
import type { Reader } from "./create-reader";
import { useReaderEvent } from "./use-reader";

const fits = { auto: "Automatic", "page-width": "Fit width", "page-fit": "Fit page" };
const scales = [0.5, 0.75, 1, 1.5, 2, 4];

export function PdfToolbar({ reader, children }: { reader: Reader; children: ReactNode }) {
  const { viewer } = reader;
  return (
    <Toolbar label="PDF controls">
      <PageControls reader={reader} />
      <ToolbarDivider />
      <ZoomControls reader={reader} />
      <ToolbarSpacer />
      <ToolbarButton
        icon={RotateCw}
        label="Rotate"
        onClick={() => {
          viewer.pagesRotation += 90;
        }}
      />
      {children}
    </Toolbar>
  );
}

function PageControls({ reader }: { reader: Reader }) {
  const { viewer, document } = reader;
  const [page, setPage] = useState(viewer.currentPageNumber);
  const [typed, setTyped] = useState<string>();
  useReaderEvent<{ pageNumber: number }>(reader, "pagechanging", ({ pageNumber }) => setPage(pageNumber));

  function goToTyped() {
    const wanted = Number.parseInt(typed ?? "", 10);
    if (!Number.isNaN(wanted)) viewer.currentPageNumber = Math.min(document.numPages, Math.max(1, wanted));
    setTyped(undefined);
  }

  return (
    <>
      <ToolbarButton
        icon={ChevronUp}
        label="Previous page"
        className="@max-md:hidden"
        disabled={page <= 1}
        onClick={() => viewer.previousPage()}
      />
      <ToolbarButton
        icon={ChevronDown}
        label="Next page"
        className="@max-md:hidden"
        disabled={page >= document.numPages}
        onClick={() => viewer.nextPage()}
      />
      <Input
        aria-label="Page"
        inputMode="numeric"
        className="h-7 w-10 px-1 text-center text-xs tabular-nums"
        value={typed ?? page}
        onFocus={({ target }) => target.select()}
        onChange={({ target }) => setTyped(target.value)}
        onBlur={goToTyped}
        onKeyDown={({ key }) => key === "Enter" && goToTyped()}
      />
      <span className="px-1 text-muted text-xs tabular-nums">of {document.numPages}</span>
    </>
  );
}

function ZoomControls({ reader }: { reader: Reader }) {
  const { viewer } = reader;
  const [zoom, setZoom] = useState<string | number>("auto");
  useReaderEvent<{ scale: number; presetValue?: string }>(reader, "scalechanging", ({ scale, presetValue }) =>
    setZoom(presetValue ?? scale),
  );
  const listed = typeof zoom === "number" ? [...new Set([...scales, zoom])].sort((a, b) => a - b) : scales;

  return (
    <>
      <ToolbarButton icon={ZoomOut} label="Zoom out" onClick={() => viewer.decreaseScale({ steps: 2 })} />
      <ToolbarButton icon={ZoomIn} label="Zoom in" onClick={() => viewer.increaseScale({ steps: 2 })} />
      <Select
        aria-label="Zoom"
        className="h-7 text-xs"
        value={zoom}
        onChange={({ target }) => {
          viewer.currentScaleValue = target.value;
        }}
      >
        {Object.entries(fits).map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
        {listed.map((scale) => (
          <option key={scale} value={scale}>
            {Math.round(scale * 100)}%
          </option>
        ))}
      </Select>
    </>
  );
}
