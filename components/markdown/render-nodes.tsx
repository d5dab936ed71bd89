import { type CSSProperties, createElement, Fragment, lazy, type ReactNode, Suspense } from "react";
import { citationOf } from "@/lib/contract/citation";
import { attribute, type MarkdownNode, nodeText, takeTaskMark } from "@/lib/formats/document/markdown-tokens";
import { Fence, InlineFormula } from "./fence";
import { MarkdownImage, MarkdownLink } from "./links";

const CitationChip = lazy(async () => ({ default: (await import("./citation-chip")).CitationChip }));

type Options = {
  allowImages?: boolean;
  /** Keeps the footnotes of one message apart from another's. */
  idPrefix: string;
  /** The block that more text may still be added to. */
  growing?: MarkdownNode;
};

const SAFE_ADDRESS = /^(https?:|mailto:|tel:|artifact:|[^:]*([/?#]|$))/i;

function addressOf(node: MarkdownNode, name: string) {
  const address = attribute(node, name);
  return SAFE_ADDRESS.test(address) ? address : "";
}

function renderItem(node: MarkdownNode, options: Options) {
  const checked = takeTaskMark(node);
  if (checked === undefined) return <li>{renderNodes(node.children, options)}</li>;
  return (
    <li className="task-list-item">
      <input type="checkbox" checked={checked} disabled aria-label={checked ? "Done" : "Not done"} />{" "}
      {renderNodes(node.children, options)}
    </li>
  );
}

/** The words that a citation supports: its label, and those before it back to an earlier link. */
function claimOf(link: MarkdownNode, siblings: MarkdownNode[]) {
  const upToIt = siblings.slice(0, siblings.indexOf(link) + 1);
  const lastWords = upToIt.findLastIndex((node) => node.type !== "link" && /\p{L}{4}/u.test(nodeText(node)));
  const start = upToIt.findLastIndex((node, index) => node.type === "link" && index < lastWords) + 1;
  return upToIt.slice(start).map(nodeText).join(" ");
}

function renderNode(node: MarkdownNode, siblings: MarkdownNode[], options: Options): ReactNode {
  const { token } = node;
  const inside = () => renderNodes(node.children, options);
  const noteNumber = Number(token.meta?.id) + 1;
  const noteId = `${options.idPrefix}note-${noteNumber}`;
  switch (node.type) {
    case "text":
      return token.content;
    case "softbreak":
      return "\n";
    case "hardbreak":
      return <br />;
    case "hr":
      return <hr />;
    case "code_inline":
      return <code>{token.content}</code>;
    case "math_inline":
      return <InlineFormula tex={token.content} />;
    case "math_block":
      return <Fence code={token.content} language="math" complete />;
    case "fence":
    case "code_block": {
      const language = token.info.trim().split(/[\s,]/)[0]?.toLowerCase() ?? "";
      return <Fence code={token.content.replace(/\n$/, "")} language={language} complete={node !== options.growing} />;
    }
    case "link": {
      const citation = citationOf(attribute(node, "href"));
      if (!citation) return <MarkdownLink href={addressOf(node, "href")}>{inside()}</MarkdownLink>;
      return (
        <Suspense fallback={inside()}>
          <CitationChip {...citation} label={nodeText(node)} claim={claimOf(node, siblings)}>
            {inside()}
          </CitationChip>
        </Suspense>
      );
    }
    case "image":
      return <MarkdownImage src={addressOf(node, "src")} alt={nodeText(node)} allowed={options.allowImages} />;
    case "paragraph":
      return token.hidden ? inside() : <p dir="auto">{inside()}</p>;
    case "ordered_list":
      return <ol start={Number(attribute(node, "start") || 1)}>{inside()}</ol>;
    case "list_item":
      return renderItem(node, options);
    case "table":
      return (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
        <div tabIndex={0} className="prose-block card overflow-x-auto">
          <table className="data-table">{inside()}</table>
        </div>
      );
    case "th":
    case "td": {
      const textAlign = attribute(node, "style").split(":")[1] as CSSProperties["textAlign"];
      return createElement(token.tag, { style: { textAlign } }, inside());
    }
    case "footnote_ref":
      return (
        <sup>
          <MarkdownLink href={`#${noteId}`}>{noteNumber}</MarkdownLink>
        </sup>
      );
    case "footnote_block":
      return (
        <ol aria-label="Footnotes" className="border-t pt-2 text-[0.8125rem] text-muted">
          {inside()}
        </ol>
      );
    case "footnote":
      return <li id={noteId}>{inside()}</li>;
    default:
      // Headings, lists, quotes, emphasis and the parts of a table. The parser gives no tag from the text itself.
      return token.tag ? createElement(token.tag, null, inside()) : inside();
  }
}

export const renderNodes = (nodes: MarkdownNode[], options: Options): ReactNode =>
  nodes.map((node, position) => <Fragment key={position}>{renderNode(node, nodes, options)}</Fragment>);
