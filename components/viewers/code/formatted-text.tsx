import { Code } from "lucide-react";
import { lazy, type ReactNode, Suspense, useMemo, useState } from "react";
import { LoadingState } from "@/components/ui/states";
import { errorMessage } from "@/lib/client/api";
import { formatBytes } from "@/lib/client/format";
import type { TextPage } from "@/lib/formats/text/read-text";
import { ToolbarButton } from "../parts/toolbar";
import { useView } from "../parts/use-fetched";
import type { ViewerProps } from "../viewer";

const CodeViewer = lazy(() => import("./code-viewer"));

type Props<Content> = ViewerProps & {
  language: string;
  maxBytes: number;
  /** A stable function. What it throws is shown above the source. */
  parse(text: string): Content;
  /** `sourceToggle` belongs at the end of the toolbar. */
  children(content: Content, sourceToggle: ReactNode, text: string): ReactNode;
};

/** A text format with a view of its own. The source shows on request, and when the file is too large or invalid. */
export function FormattedText<Content>({ language, maxBytes, parse, children, ...viewer }: Props<Content>) {
  const [showsSource, setShowsSource] = useState(false);
  const fits = viewer.artifact.sizeBytes <= maxBytes;
  const page = useView<TextPage>(fits ? viewer.source.viewUrl("text", { limit: maxBytes }) : undefined, viewer.onError);
  const parsed = useMemo(() => {
    if (!fits || page?.nextOffset) return { problem: `Files over ${formatBytes(maxBytes)} are shown as plain text.` };
    try {
      return page && { content: parse(page.text), text: page.text };
    } catch (error) {
      return { problem: errorMessage(error) };
    }
  }, [fits, maxBytes, page, parse]);

  if (!parsed) return <LoadingState />;
  const toggle = (
    <ToolbarButton icon={Code} label="Source" aria-pressed={showsSource} onClick={() => setShowsSource(!showsSource)} />
  );
  if (parsed.problem === undefined && !showsSource) return children(parsed.content, toggle, parsed.text);
  return (
    <Suspense fallback={<LoadingState />}>
      <CodeViewer {...viewer} language={language} notice={parsed.problem} tools={showsSource && toggle} />
    </Suspense>
  );
}
