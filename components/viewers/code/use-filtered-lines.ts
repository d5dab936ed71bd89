import { useMemo } from "react";
import { formatCount } from "@/lib/client/format";
import { useDebounced } from "@/lib/client/use-debounced";
import type { ViewerSource } from "@/lib/client/viewer-host";
import type { TextMatches } from "@/lib/formats/text/search-text";
import { useFetched } from "../parts/use-fetched";
import type { NumberedLine } from "./code-lines";
import { numberLines } from "./number-lines";

type Options = { source: ViewerSource; language?: string; lines: NumberedLine[]; isWhole: boolean; search: string };

const lineText = ({ tokens }: NumberedLine) => tokens.map(({ text }) => text).join("");

/** The lines that hold `search`, and their count in words. While `lines` are not the whole file, the server looks. */
export function useFilteredLines({ source, language, lines, isWhole, search: typed }: Options) {
  const search = useDebounced(typed);
  const url = search && !isWhole ? source.viewUrl("text-search", { search }) : undefined;
  const { value: found, error, isLoading } = useFetched<TextMatches>(url);

  const shown = useMemo(() => {
    if (found) {
      const matching = numberLines(found.matches, language);
      const count = formatCount(matching.length, "matching line");
      return { lines: matching, count: found.nextOffset === null ? count : `The first ${count}` };
    }
    const total = `${formatCount(lines.length, "line")}${isWhole ? "" : " so far"}`;
    if (!search) return { lines, count: total };
    const matching = lines.filter((line) => lineText(line).toLowerCase().includes(search.toLowerCase()));
    return { lines: matching, count: `${matching.length.toLocaleString("en")} of ${total}` };
  }, [found, language, lines, isWhole, search]);
  return { ...shown, error, isLoading };
}
