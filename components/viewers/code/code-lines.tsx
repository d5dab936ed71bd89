import { memo } from "react";
import { cn } from "@/components/ui/cn";
import type { Token } from "./highlight-lines";

export type NumberedLine = { number: number; tokens: Token[] };

const LINES_PER_BLOCK = 200;
const LINE_HEIGHT = 20;

type Props = { lines: NumberedLine[]; wrap: boolean };

/** The browser lays out only the blocks in view, yet can search and select them all. Numbers are not copied. */
export const CodeLines = memo(function CodeLines({ lines, wrap }: Props) {
  const blocks = Array.from({ length: Math.ceil(lines.length / LINES_PER_BLOCK) }, (_, index) =>
    lines.slice(index * LINES_PER_BLOCK, (index + 1) * LINES_PER_BLOCK),
  );
  return (
    <code
      className={cn(
        "block py-2.5 text-[0.8125rem] leading-5 [tab-size:4]",
        wrap ? "wrap-anywhere whitespace-pre-wrap" : "w-max min-w-full whitespace-pre",
      )}
    >
      {blocks.map((block, at) => (
        <span
          key={at}
          className="block [content-visibility:auto]"
          style={{ containIntrinsicHeight: `auto ${block.length * LINE_HEIGHT}px` }}
        >
          {block.map(({ number, tokens }, row) => (
            <span
              key={row}
              data-line={number}
              className="relative block min-h-5 pr-4 pl-16 before:absolute before:left-0 before:w-13 before:text-right before:text-muted before:text-xs/5 before:content-[attr(data-line)]"
            >
              {tokens.map(({ text, className }, index) =>
                className ? (
                  <span key={index} className={className}>
                    {text}
                  </span>
                ) : (
                  text
                ),
              )}
              {"\n"}
            </span>
          ))}
        </span>
      ))}
    </code>
  );
});
