import { Fragment } from "react";
import type { MarkedPassage } from "@/lib/contract/search";

/** A passage with its matching words marked. It begins at most `lead` characters before the thickest run of them. */
export function MarkedText({ passage: { text, marks }, lead }: { passage: MarkedPassage; lead: number }) {
  const near = marks.map(({ start }) => marks.filter((mark) => mark.start >= start && mark.start < start + 100).length);
  const focus = marks[near.indexOf(Math.max(...near))]?.start ?? 0;
  const from = focus <= lead ? 0 : focus - lead + text.slice(focus - lead, focus).search(/(?<=\s)|$/);
  const shown = marks.filter(({ start }) => start >= from);
  return (
    <>
      {from > 0 && "…"}
      {shown.map(({ start, end }, index) => (
        <Fragment key={start}>
          {text.slice(shown[index - 1]?.end ?? from, start)}
          <mark className="rounded-xs bg-warning-soft font-medium text-ink">{text.slice(start, end)}</mark>
        </Fragment>
      ))}
      {text.slice(shown.at(-1)?.end ?? from)}
    </>
  );
}
