import { useEffect, useState } from "react";
import useSWRImmutable from "swr/immutable";
import { Button } from "@/components/ui/button";
import { ErrorState, LoadingState } from "@/components/ui/states";
import { apiUrl, request } from "@/lib/client/api";
import { useApi } from "@/lib/client/use-api";
import type { ViewerSource } from "@/lib/client/viewer-host";
import { wordForPeople } from "@/lib/client/word-for-people";
import { changeColors, countChanges, type IfcChange, type IfcComparison } from "@/lib/contract/ifc";
import { decodePacket } from "@/lib/formats/mesh/packet";
import type { ModelView } from "./model-view";

const PAGE = 200;

const fetchComparison = async ([url = ""]: string[]) =>
  decodePacket<IfcComparison>(await (await request(url)).arrayBuffer());

/** What changed since the version `otherId`, which it also colours in the view. */
export function useComparison(view: ModelView, source: ViewerSource, otherId: string | undefined) {
  const key = otherId && [source.viewUrl("ifc-changes", { minus: otherId }), "packet"];
  const { data, error, mutate } = useSWRImmutable(key, fetchComparison, {
    shouldRetryOnError: false,
    keepPreviousData: false,
  });
  const other = useApi(otherId ? apiUrl("/api/artifacts/{id}/metadata", { id: otherId }) : null).data;
  useEffect(() => void view.compare(data), [view, data]);
  return otherId ? { result: data, error, other, retry: () => mutate() } : undefined;
}

export type Comparison = NonNullable<ReturnType<typeof useComparison>>;

function Dot({ change }: Pick<IfcChange, "change">) {
  return (
    <span
      aria-hidden
      className="inline-block size-2.5 shrink-0 rounded-full"
      style={{ background: changeColors[change] }}
    />
  );
}

export function ChangeList({ result, error, other, retry, onSelect }: Comparison & { onSelect(id: number): void }) {
  const [only, setOnly] = useState<IfcChange["change"]>();
  const [limit, setLimit] = useState(PAGE);
  if (error) return <ErrorState error={error} onRetry={retry} />;
  if (!result) return <LoadingState />;
  const changes = result.changes.filter(({ change }) => !only || change === only);
  return (
    <>
      <p role="status" className="wrap-anywhere px-3 pt-2 text-muted text-xs">
        {result.changes.length > 0 ? "Changes" : "Nothing has changed"} since{" "}
        {other ? `${other.fileName}, version ${other.version}` : "the other file"}.{" "}
        {wordForPeople(result.notes.join(" "))}
      </p>
      <div className="grid grid-cols-2 gap-1 p-2">
        {countChanges(result.changes).map(({ change, count }) => (
          <Button
            key={change}
            size="sm"
            className="justify-start aria-pressed:bg-hover"
            disabled={count === 0}
            aria-pressed={only === change}
            onClick={() => setOnly(only === change ? undefined : change)}
          >
            <Dot change={change} />
            {count} {change}
          </Button>
        ))}
      </div>
      <ul>
        {changes.slice(0, limit).map(({ change, id, name, type, storey, details }, at) => (
          <li key={at}>
            <button
              type="button"
              disabled={id === undefined}
              className="wrap-anywhere w-full border-t px-3 py-1.5 text-left -outline-offset-2 enabled:hover:bg-hover"
              onClick={() => id !== undefined && onSelect(id)}
            >
              <span className="block font-medium">
                <Dot change={change} /> {name || type}
              </span>
              {[[change, type, storey].filter(Boolean).join(" · "), ...details].map((line) => (
                <span key={line} className="block text-muted text-xs first-letter:uppercase">
                  {line}
                </span>
              ))}
            </button>
          </li>
        ))}
      </ul>
      {changes.length > limit && (
        <Button size="sm" className="m-2" onClick={() => setLimit(limit + PAGE)}>
          Show more
        </Button>
      )}
    </>
  );
}
