import { lazy, Suspense, useMemo } from "react";
import { LoadingState, Notice } from "@/components/ui/states";
import { HtmlFrame } from "@/components/viewers/html/html-frame";
import { JsonTree } from "@/components/viewers/json/json-tree";
import { parseJson } from "@/components/viewers/json/parse-json";
import { MAX_REPORT_BYTES, Report } from "@/components/viewers/markdown/report";
import { ScrollRegion } from "@/components/viewers/parts/scroll-region";
import { errorMessage } from "@/lib/client/api";
import { useDebounced } from "@/lib/client/use-debounced";
import type { EditFormat } from "./edit-format";

const DiagramView = lazy(async () => ({
  default: (await import("@/components/viewers/mermaid/diagram-view")).DiagramView,
}));

const UNFOLDED_LINES = 200;

type Props = { format: Exclude<EditFormat, "text">; text: string };

/** Follows the text at each pause in typing. It fills its positioned parent. */
export function DraftPreview({ format, text: typed }: Props) {
  const text = useDebounced(typed, 250);
  const content = useMemo(() => previewOf({ format, text }), [format, text]);
  return (
    <ScrollRegion label="Preview">
      <Suspense fallback={<LoadingState />}>{content}</Suspense>
    </ScrollRegion>
  );
}

function previewOf({ format, text }: Props) {
  switch (format) {
    case "markdown":
      return <Report className="px-5 py-4">{text.slice(0, MAX_REPORT_BYTES)}</Report>;
    case "mermaid":
      return <DiagramView source={text} name="diagram" mode="preview" />;
    case "html":
      return <HtmlFrame key={text} title="Preview of the page" html={text} />;
    case "svg":
      return (
        <img
          src={`data:image/svg+xml,${encodeURIComponent(text.toWellFormed())}`}
          alt="The drawing, which shows once it is valid SVG"
          className="size-full bg-white object-scale-down p-4 text-black"
        />
      );
    case "json":
      try {
        return <JsonTree value={parseJson(text)} room={UNFOLDED_LINES} />;
      } catch (error) {
        return (
          <Notice tone="warning" className="m-3">
            {errorMessage(error)}
          </Notice>
        );
      }
  }
}
