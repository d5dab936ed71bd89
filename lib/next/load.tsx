import { notFound } from "next/navigation";
import { connection } from "next/server";
import { cache, type ReactNode } from "react";
import type { ResultAt, Source } from "@/lib/client/endpoints";
import { PreloadedProvider } from "@/lib/client/preloaded";
import { askServer } from "./bridge";

/** One page asks for a URL once, however many of its parts need the answer. */
const answerTo = cache(async (url: string) => {
  await connection();
  const response = await askServer("page", url);
  return { status: response.status, value: response.ok ? await response.json() : undefined };
});

/**
 * Loads what a page is about, as the person who asked for it, and answers 404 for the `missing` statuses. After any
 * other failure it gives nothing: the page's component then fetches it too, and shows the error with a way to retry.
 */
export async function load<From extends Source>(url: From, missing = [404]): Promise<ResultAt<From> | undefined> {
  const { status, value } = await answerTo(url);
  return missing.includes(status) ? notFound() : value;
}

type Props = { urls: (Source | false | null | undefined)[]; children: ReactNode };

/** Loads `urls` on the server. Inside it, `useApi` and `usePagedApi` have them at once, and so they are in the HTML. */
export async function Preload({ urls, children }: Props) {
  const given = urls.flatMap((url) => url || []);
  const entries = await Promise.all(given.map(async (url) => [url, (await answerTo(url)).value]));
  return (
    <PreloadedProvider answers={Object.fromEntries(entries.filter(([, value]) => value))} loadedAt={Date.now()}>
      {children}
    </PreloadedProvider>
  );
}
