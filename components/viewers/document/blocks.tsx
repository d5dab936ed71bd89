import { ImageOff } from "lucide-react";
import { lazy, type ReactNode, Suspense, useState } from "react";
import type { ViewerSource } from "@/lib/client/viewer-host";
import type { Block, Cell, Paragraph, Run } from "@/lib/contract/document-blocks";

const Formula = lazy(() => import("@/components/markdown/formula"));

const headings = ["h1", "h2", "h3", "h4", "h5", "h6"] as const;

type Props = { source: ViewerSource };

function RunText({ run: { text, role, bold, italic, struck, link } }: { run: Run }) {
  let shown: ReactNode = text;
  if (role === "math") {
    shown = (
      <Suspense fallback={text}>
        <Formula tex={text} />
      </Suspense>
    );
  }
  if (role === "raised") shown = <sup>{shown}</sup>;
  if (role === "mark") shown = <sup className="text-accent">[{shown}]</sup>;
  if (role === "lowered") shown = <sub>{shown}</sub>;
  if (bold) shown = <strong>{shown}</strong>;
  if (italic) shown = <em>{shown}</em>;
  if (struck) shown = <s>{shown}</s>;
  if (!link) return shown;
  return (
    <a href={link} title={link} target="_blank" rel="noreferrer">
      {shown}
    </a>
  );
}

function ParagraphText({ paragraph: { runs, headingLevel, marker, indent = 0 } }: { paragraph: Paragraph }) {
  const Tag = headingLevel ? (headings[headingLevel - 1] ?? "h6") : "p";
  const text = runs.map((run, at) => <RunText key={at} run={run} />);
  if (marker === undefined) {
    return (
      <Tag dir="auto" className="whitespace-pre-line">
        {text}
      </Tag>
    );
  }
  const style = headingLevel ? undefined : { marginInlineStart: `${Math.min(indent, 6) * 1.5}em`, marginTop: "0.35em" };
  return (
    <Tag dir="auto" className="flex gap-2 whitespace-pre-line" style={style}>
      <span className="min-w-4 shrink-0 tabular-nums">{marker}</span>
      <span className="min-w-0">{text}</span>
    </Tag>
  );
}

/** A row names only its filled places, so the empty ones that no cell above reaches into are put back. */
function fillGaps(rows: Cell[][]): Cell[][] {
  const takenUntil: number[] = [];
  return rows.map((cells, row) => {
    let next = 0;
    return cells.flatMap((cell) => {
      const gaps: Cell[] = [];
      for (; next < cell.column; next++) if ((takenUntil[next] ?? 0) <= row) gaps.push({ column: next, blocks: [] });
      for (; next < cell.column + (cell.columnSpan ?? 1); next++) takenUntil[next] = row + (cell.rowSpan ?? 1);
      return [...gaps, cell];
    });
  });
}

function Table({ rows, source }: Props & { rows: Cell[][] }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
    <div tabIndex={0} className="prose-block overflow-x-auto">
      <table className="border-collapse text-sm">
        <tbody>
          {fillGaps(rows).map((cells, row) => (
            <tr key={row}>
              {cells.map(({ columnSpan, rowSpan, blocks }, at) => (
                <td
                  key={at}
                  colSpan={columnSpan}
                  rowSpan={rowSpan}
                  className="wrap-break-word border px-2.5 py-1.5 align-top"
                >
                  <Blocks blocks={blocks} source={source} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Figure({ figure: { number, description }, source }: Props & { figure: Block & { type: "figure" } }) {
  const [hasFailed, setHasFailed] = useState(false);
  if (!number || hasFailed) {
    return (
      <p className="flex items-center gap-2 rounded-lg border border-dashed px-3 py-2 text-muted text-xs">
        <ImageOff aria-hidden className="shrink-0" />A picture that cannot be shown{description && `: ${description}`}
      </p>
    );
  }
  return (
    <img
      loading="lazy"
      src={source.viewUrl("document-picture", { figure: number })}
      alt={description || `Figure ${number}`}
      onError={() => setHasFailed(true)}
      className="max-h-[32rem] max-w-full rounded bg-white"
    />
  );
}

function BlockView({ block, source }: Props & { block: Block }) {
  switch (block.type) {
    case "paragraph":
      return <ParagraphText paragraph={block} />;
    case "table":
      return <Table rows={block.rows} source={source} />;
    case "code":
      return <pre className="whitespace-pre-wrap rounded-lg bg-sunken p-3 font-mono text-xs">{block.text}</pre>;
    case "figure":
      return (
        <>
          <Figure figure={block} source={source} />
          {block.ocrText && (
            <BlockView
              block={{ type: "aside", label: "Read by OCR", blocks: [{ type: "code", text: block.ocrText }] }}
              source={source}
            />
          )}
        </>
      );
    case "aside":
    case "footnote":
      return (
        <div className="space-y-1 border-accent/40 border-s-2 ps-3 text-sm">
          <p className="font-medium text-muted text-xs">{block.type === "aside" ? block.label : `[${block.mark}]`}</p>
          <Blocks blocks={block.blocks} source={source} />
        </div>
      );
  }
}

export function Blocks({ blocks, source }: Props & { blocks: Block[] }) {
  return blocks.map((block, at) => <BlockView key={at} block={block} source={source} />);
}
