import { FileText, WrapText } from "lucide-react";
import { type ReactNode, useDeferredValue, useMemo, useState } from "react";
import { Button } from "@/components/ui/button";
import { CopyButton } from "@/components/ui/copy-button";
import { SearchInput } from "@/components/ui/input";
import { EmptyState, LoadingState, Notice } from "@/components/ui/states";
import { api } from "@/lib/client/api";
import { formatCount } from "@/lib/client/format";
import { useAction } from "@/lib/client/use-action";
import type { TextPage } from "@/lib/formats/text/read-text";
import { PreviewCaption, ScrollRegion } from "../parts/scroll-region";
import { Toolbar, ToolbarButton, ToolbarSpacer } from "../parts/toolbar";
import { useView } from "../parts/use-fetched";
import { ViewerLayout } from "../parts/viewer-layout";
import type { ViewerProps } from "../viewer";
import { CodeLines, type NumberedLine } from "./code-lines";
import { highlightLines } from "./highlight-lines";
import { languageOf } from "./languages";

const PREVIEW_LINES = 10;
const PREVIEW_CHARACTERS = 4000;
const PAGE_CHARACTERS = 200_000;
// biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's colour codes start with the escape character
const TERMINAL_CODES = /\x1b\[[\d;?]*[a-z]/gi;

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
  const wanted = useDeferredValue(search).toLowerCase();
  const nextOffset = pages.at(-1)?.nextOffset ?? null;
  const loadMore = useAction(async () => {
    const page = await api<TextPage>(source.viewUrl("text", { offset: nextOffset ?? 0, limit: PAGE_CHARACTERS }));
    setPages([...pages, page]);
  });

  const lines = useMemo(() => numberLines(pages, language), [pages, language]);
  const shown = useMemo(
    () => (wanted ? lines.filter((line) => textOf(line).toLowerCase().includes(wanted)) : lines),
    [lines, wanted],
  );
  const count = `${wanted ? `${shown.length.toLocaleString("en")} of ` : ""}${formatCount(lines.length, "line")}`;

  const toolbar = (
    <Toolbar label="Text tools">
      <SearchInput
        label="Filter lines"
        className="mr-2 h-7 w-44"
        value={search}
        onChange={(event) => setSearch(event.target.value)}
      />
      <span role="status" className="text-muted text-xs tabular-nums">
        {nextOffset === null ? count : `${count} so far`}
      </span>
      <ToolbarSpacer />
      <ToolbarButton icon={WrapText} label="Wrap lines" aria-pressed={wrap} onClick={() => setWrap(!wrap)} />
      {nextOffset === null && <CopyButton label="Copy all" text={pages.map(({ text }) => text).join("")} />}
      {tools}
    </Toolbar>
  );
  return (
    <ViewerLayout toolbar={toolbar}>
      <ScrollRegion label={`Text of ${artifact.fileName}`}>
        {notice && (
          <Notice tone="warning" className="m-3 mb-0">
            {notice}
          </Notice>
        )}
        {first.note && (
          <Notice tone="warning" className="m-3 mb-0">
            {first.note}
          </Notice>
        )}
        <CodeLines lines={shown} wrap={wrap} />
        {nextOffset !== null && (
          <div className="sticky left-0 flex flex-col items-center gap-2 p-3">
            <Button size="sm" busy={loadMore.busy} onClick={() => loadMore.run()}>
              Show more
            </Button>
          </div>
        )}
      </ScrollRegion>
    </ViewerLayout>
  );
}

const textOf = ({ tokens }: NumberedLine) => tokens.map(({ text }) => text).join("");

/** The server ends a page at the end of a line where it can, so pages are highlighted one by one. */
function numberLines(pages: TextPage[], language: string | undefined): NumberedLine[] {
  return pages
    .flatMap(({ text }) => highlightLines(text.replace(TERMINAL_CODES, ""), language))
    .map((tokens, index) => ({ number: index + 1, tokens }));
}
