import { CitationChip } from "@/components/markdown/citation-chip";
import { formatCount } from "@/lib/client/format";
import { wordForPeople } from "@/lib/client/word-for-people";
import type { SearchResult } from "@/lib/contract/search";
import type { ToolCardProps } from "../extensions";

/** What a search found, and what it could not read. It is folded where a model goes on to word the answer. */
export default function SearchCard({ call }: ToolCardProps) {
  const { passages, notSearched, isDirect } = call.output as SearchResult;
  if (passages.length + notSearched.length === 0) return null;
  return (
    <details open={isDirect} className="mb-2 ml-6 text-[0.8125rem]">
      <summary className="w-fit cursor-pointer rounded-sm text-muted hover:text-ink">
        {formatCount(passages.length, "passage")}
        {notSearched.length > 0 && ", and what was not searched"}
      </summary>
      <ul aria-label="Passages" className="card mt-2 divide-y">
        {passages.map(({ artifactId, fileName, page, text }, position) => (
          <li key={position} className="wrap-anywhere px-4 py-2.5">
            <CitationChip id={artifactId} page={page} label={fileName} claim={text}>
              {fileName}
            </CitationChip>
            <p dir="auto" className="mt-1.5 line-clamp-6 leading-5">
              {text}
            </p>
          </li>
        ))}
        {notSearched.map(({ artifactId, fileName, reason }) => (
          <li key={artifactId} className="wrap-anywhere px-4 py-2 text-muted">
            <span className="font-medium text-ink">{fileName}</span>: {wordForPeople(reason)}
          </li>
        ))}
      </ul>
    </details>
  );
}
