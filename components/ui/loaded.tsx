import type { ReactNode } from "react";
import type { usePagedApi } from "@/lib/client/use-api";
import { Button } from "./button";
import { ErrorState, Skeleton } from "./states";

type LoadedProps<Data> = {
  from: { data?: Data; error?: unknown; mutate(): unknown };
  children(data: Data): ReactNode;
};

/** Draws the result of `useApi`, or a placeholder, or its error. */
export function Loaded<Data>({ from: { data, error, mutate }, children }: LoadedProps<Data>) {
  if (data !== undefined) return children(data);
  return error ? <ErrorState error={error} onRetry={mutate} /> : <Skeleton className="h-40" />;
}

type LoadedPagesProps<Item> = {
  from: Omit<ReturnType<typeof usePagedApi>, "pages">;
  items: Item[] | undefined;
  empty: ReactNode;
  children(items: Item[]): ReactNode;
};

/** The same for `usePagedApi`, with the button for the next page. */
export function LoadedPages<Item>({ from, items, empty, children }: LoadedPagesProps<Item>) {
  if (from.error) return <ErrorState error={from.error} onRetry={from.reload} />;
  if (!items) return <Skeleton className="h-40" />;
  if (items.length === 0) return <div className="py-10">{empty}</div>;
  return (
    <>
      {children(items)}
      {from.hasMore && (
        <Button busy={from.loadingMore} onClick={from.loadMore} className="mx-auto mt-5 flex">
          Show more
        </Button>
      )}
    </>
  );
}
