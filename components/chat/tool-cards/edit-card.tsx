import { diffWordsWithSpace } from "diff";
import type { Change } from "@/lib/formats/edit/find-passage";
import type { ToolCardProps } from "../extensions";

/** Each changed passage, with the old words struck out and the new ones marked. */
export default function EditCard({ call }: ToolCardProps) {
  return (
    <ul aria-label="Changes" className="card my-2 divide-y">
      {(call.output?.changes as Change[] | undefined)?.map(({ before, after }, position) => (
        <li key={position} dir="auto" className="wrap-anywhere whitespace-pre-wrap px-4 py-2.5 leading-6">
          {diffWordsWithSpace(before, after).map(({ value, added, removed }, position) => {
            if (added)
              return (
                <ins key={position} className="rounded-xs bg-success/20 px-0.5 no-underline">
                  {value}
                </ins>
              );
            if (removed)
              return (
                <del key={position} className="rounded-xs bg-danger/15 px-0.5">
                  {value}
                </del>
              );
            return value;
          })}
        </li>
      ))}
    </ul>
  );
}
