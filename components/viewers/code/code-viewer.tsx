import { FileText, WrapText } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { Button } from "@/components/ui/button";
import { CopyButton } from "@/components/ui/copy-button";
import { SearchInput } from "@/components/ui/input";
import { Spinner } from "@/components/ui/spinner";
import { EmptyState, LoadingState, Notice } from "@/components/ui/states";
import { errorMessage, getJson } from "@/lib/client/api";
import { useAction } from "@/lib/client/use-action";
import { languageOf } from "@/lib/contract/code-languages";
import type { TextPage } from "@/lib/formats/text/read-text";
import { PreviewCaption, ScrollRegion } from "../parts/scroll-region";
import { Toolbar, ToolbarButton, ToolbarStatus } from "../parts/toolbar";
import { useView } from "../parts/use-fetched";
import { ViewerLayout } from "../parts/viewer-layout";
import type { ViewerProps } from "../viewer";
import { CodeLines } from "./code-lines";
import { numberLines } from "./number-lines";
import { useFilteredLines } from "./use-filtered-lines";

const PREVIEW_LINES = 10;
const PREVIEW_CHARACTERS = 4000;
const PAGE_CHARACTERS = 200_000;

/** The last three let another viewer show its source here. `notice` says why it does. */
type Props = ViewerProps & { language?: string; notice?: string; tools?: ReactNode };

export default function CodeViewer(props: Props) {
  const { artifact, mode, source, onError, language = languageOf(artifact.fileName) } = props;
  const limit = mode === "preview" ? PREVIEW_CHARACTERS : PAGE_CHARACTERS;
  const first = useView<TextPage>(source.viewUrl("text", { limit }), onError);
  if (!first) return <LoadingState />;
  if (first.text === "") return <EmptyState icon={FileText} title="This file is empty" />;
  if (mode === "full") return <FullCode {...props} language={language} first={first} />;

  const lines = numberLines([first], language);
  return (
    <div className="overflow-hidden bg-surface [&_code]:w-auto">
      <CodeLines lines={lines.slice(0, PREVIEW_LINES)} wrap={false} />
      {lines.length > PREVIEW_LINES && <PreviewCaption>{`The first ${PREVIEW_LINES} lines`}</PreviewCaption>}
    </div>
  );
}

function FullCode({ artifact, source, language, notice, tools, first }: Props & { first: TextPage }) {
  const [pages, setPages] = useState([first]);
  const [wrap, setWrap] = useState(language === undefined);
  const [search, setSearch] = useState("");
  const nextOffset = pages.at(-1)?.nextOffset ?? null;
  const loadMore = useAction(async () => {
    const page = await getJson(source.viewUrl("text", { offset: nextOffset ?? 0, limit: PAGE_CHARACTERS }));
    setPages([...pages, page]);
  });

  const lines = useMemo(() => numberLines(pages, language), [pages, language]);
  const filtered = useFilteredLines({ source, language, lines, isWhole: nextOffset === null, search });
  const searchFailure = filtered.error ? errorMessage(filtered.error) : undefined;
  const warnings = [notice, searchFailure].filter(Boolean);

  const toolbar = (
    <Toolbar label="Text tools">
      <SearchInput
        label="Filter lines"
        className="h-7 w-44"
        maxLength={500}
        value={search}
        onChange={(event) => setSearch(event.target.value)}
      />
      <ToolbarStatus>{filtered.count}</ToolbarStatus>
      {filtered.isLoading && <Spinner className="mr-1 size-3.5 text-muted" />}
      <ToolbarButton icon={WrapText} label="Wrap lines" aria-pressed={wrap} onClick={() => setWrap(!wrap)} />
      {nextOffset === null && <CopyButton label="Copy all" text={pages.map(({ text }) => text).join("")} />}
      {tools}
    </Toolbar>
  );
  return (
    <ViewerLayout toolbar={toolbar}>
      <ScrollRegion label={`Text of ${artifact.fileName}`}>
        {warnings.map((warning) => (
          <Notice key={warning} tone="warning" className="m-3 mb-0">
            {warning}
          </Notice>
        ))}
        <CodeLines lines={filtered.lines} wrap={wrap} />
        {nextOffset !== null && !search && (
          <div className="sticky left-0 flex flex-col items-center gap-2 p-3">
            <Button data-more size="sm" busy={loadMore.busy} onClick={() => loadMore.run()}>
              Show more
            </Button>
          </div>
        )}
      </ScrollRegion>
    </ViewerLayout>
  );
}
