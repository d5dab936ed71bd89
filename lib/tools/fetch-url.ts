import { and, eq, sql } from "drizzle-orm";
import mime from "mime";
import { z } from "zod";
import { messages } from "@/db/schema/conversations";
import type { ActionKind } from "@/lib/actions/action-kind";
import { requestAction } from "@/lib/actions/request-action";
import { withRemote } from "@/lib/artifacts/store-remote";
import { fileNameOfUri } from "@/lib/artifacts/uri-body";
import { requireScope } from "@/lib/auth/principal";
import { mediaTypeOf } from "@/lib/contract/file-names";
import { formatByName } from "@/lib/contract/format-of";
import { parseHttpUrl } from "@/lib/resolver/guarded-fetch";
import { defineTool, type ToolContext } from "./define-tool";
import { fetchForm } from "./forms/file-forms";
import { jobContext } from "./job-context";

/** What is sent: a fragment stays in the browser. */
const requested = (url: URL | null) => url?.href.replace(/#.*/, "");

/** Every way to read the words of a text as addresses: with and without the punctuation around them, and a scheme. */
export function addressesIn(text: string): Set<string | undefined> {
  const words = text
    .split(/[\s<>"`，。、（）「」]+|\]\(/)
    .map((word) => word.replace(/^.*?(?=https?:\/\/)|^[(['*_]+/i, ""));
  const readings = words.flatMap((word) => [
    word,
    word.replace(/[.,;:!?'*_]+$/, ""),
    word.replace(/\)?[.,;:!?'*_\]]*$/, ""),
  ]);
  return new Set(
    readings
      .flatMap((word) => (/^https?:/i.test(word) ? [word] : [`https://${word}`, `http://${word}`]))
      .map((address) => requested(URL.parse(address))),
  );
}

async function wasWritten({ services, conversation }: ToolContext, url: URL) {
  if (!conversation) return false;
  const written = await services.db
    .select({ text: messages.searchText })
    .from(messages)
    .where(
      and(
        eq(messages.conversationId, conversation.id),
        eq(messages.role, "user"),
        sql`${messages.searchText} like '%.%'`,
      ),
    )
    .orderBy(sql`${messages.position} desc`)
    .limit(50);
  return written.some(({ text }) => addressesIn(text.slice(0, 20_000)).has(requested(url)));
}

/** A page's address seldom ends in a name that says what it is. */
function nameOf(url: URL, contentType = "") {
  const name = url.pathname === "/" ? url.hostname : fileNameOfUri(url.href.replace(/\/(?=$|[?#])/, ""));
  const extension = mime.getExtension(mediaTypeOf(contentType));
  const isPage = extension === "html" && !/\.html?$/i.test(name);
  const lacksType =
    extension && extension !== "bin" && !formatByName(name) && (url.pathname === "/" || !name.includes("."));
  return isPage || lacksType ? `${name}.${extension}` : name;
}

async function download(address: string, { services, signal, save }: ToolContext) {
  const url = new URL(address);
  // The query can hold a credential, and those who see the file later should not get it.
  const description = `From ${url.origin}${url.pathname}`.slice(0, 500);
  const saved = await withRemote(services, { url: address, signal }, ({ body, contentType }) =>
    save({ origin: "external", fileName: nameOf(url, contentType), contentType, description, bytes: body }),
  );
  return { artifacts: [saved] };
}

export const fetchKind: ActionKind<{ url: string }> = {
  name: "fetch-url",
  run: ({ url }, job) => job.once(() => download(url, jobContext(job))),
};

export const fetchUrl = defineTool({
  name: "fetch_url",
  title: "Fetch a web page or file",
  description:
    "Saves the page or file at a web address, to be read with inspect_artifact. An address that the person did not " +
    "write waits for their approval: say so, and do not call again.",
  need: { words: "http https www link download website" },
  input: z.object({ url: z.string().trim().min(1).max(8000).meta({ title: "Address" }) }),
  form: fetchForm,
  requires: { artifacts: true },
  async run(input, context) {
    requireScope(context.principal, "write");
    const url = parseHttpUrl(/^[a-z][\w+-]*:(?!\d)/i.test(input.url) ? input.url : `https://${input.url}`);
    if (context.caller !== "model" || (await wasWritten(context, url))) return download(url.href, context);
    return requestAction(context, { kind: fetchKind, tool: "fetch_url", input }, () => ({
      title: `Fetch from ${url.host}`,
      args: { url: url.href },
      ask: true,
      preview: {
        fields: [{ label: "Address", value: url.href }],
        warnings: [
          `You did not write this address. ${url.host} will see all of it, so check that it gives nothing away.`,
        ],
      },
    }));
  },
});
