import { CitationChip } from "@/components/markdown/citation-chip";
import { MarkedText } from "@/components/markdown/marked-text";
import { formatCount } from "@/lib/client/format";
import { wordForPeople } from "@/lib/client/word-for-people";
import type { SearchResult } from "@/lib/contract/search";
import type { ToolCardProps } from "../extensions";

/** A stored result has no marks, which a model has no use for. Words that begin as the query's do come near enough. */
function withMarks(passage: SearchResult["passages"][number], query: unknown) {
  const words = String(query).match(/[\p{L}\p{M}]{4,}|\p{N}{2,}|\b(?!the|and|for|are|was|how|who)[a-z]{3}\b/giu);
  const found = words ? [...passage.text.matchAll(new RegExp(`(?<![a-z\\d])(${words.join("|")})[a-z]*`, "giu"))] : [];
  return { ...passage, marks: found.map(({ 0: word, index }) => ({ start: index, end: index + word.length })) };
}

/** What a search found, and what it could not read. It is folded where a model goes on to word the answer. */
export default function SearchCard({ call }: ToolCardProps) {
  const { passages, notSearched, notes, isDirect } = call.output as SearchResult;
  if (passages.length + notSearched.length === 0) return null;
  const marked = passages.map((passage) => withMarks(passage, call.input?.query));
  return (
    <details open={isDirect} className="mb-2 ml-6 text-[0.8125rem]">
      <summary className="w-fit cursor-pointer rounded-sm text-muted hover:text-ink">
        {formatCount(passages.length, "passage")}
        {notSearched.length > 0 && !notes && ", and what was not searched"}
      </summary>
      <ul aria-label="Passages" className="card mt-2 divide-y">
        {marked.map((passage, position) => (
          <li key={position} className="wrap-anywhere px-4 py-2.5">
            <CitationChip id={passage.artifactId} page={passage.page} label={passage.fileName} passage={passage}>
              {passage.fileName}
            </CitationChip>
            <p dir="auto" className="mt-1.5 line-clamp-6 leading-5">
              <MarkedText passage={passage} lead={160} />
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
