import { memo, useDeferredValue, useId } from "react";
import { readMarkdown } from "@/lib/formats/document/markdown-tokens";
import { renderNodes } from "./render-nodes";

export type MarkdownProps = {
  children: string;
  /** Draws images that are our own artifacts. Any other image is always a link. */
  allowImages?: boolean;
  /** More text is on its way, so the last fence may be unfinished. */
  streaming?: boolean;
};

// The parser is the one that documents are made with, so a saved reply reads as it did in the chat.
const Parsed = memo(function Parsed({ children, allowImages, streaming }: MarkdownProps) {
  const idPrefix = useId();
  const nodes = readMarkdown(children, { math: true });
  let last = nodes.findLast(({ type }) => type !== "footnote_block");
  while (last?.children.length) last = last.children.at(-1);
  const isOpen = streaming && !/\n[\s>]*(`{3,}|~{3,})\s*$/.test(children);
  return renderNodes(nodes, { allowImages, idPrefix, growing: isOpen ? last : undefined });
});

export default function Markdown({ children, streaming, allowImages }: MarkdownProps) {
  // Parsing a long reply must not hold up typing or scrolling while it streams.
  const deferred = useDeferredValue(children);
  return (
    <Parsed allowImages={allowImages} streaming={streaming || deferred !== children}>
      {deferred}
    </Parsed>
  );
}
