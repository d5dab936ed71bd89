import { generateText } from "ai";
import { and, eq } from "drizzle-orm";
import { conversations } from "@/db/schema/conversations";
import { languageModelOf } from "@/lib/models/language-model";
import { requireModel } from "@/lib/models/list-models";
import { reachModel } from "@/lib/models/reach-model";
import { splitThoughts } from "@/lib/models/wire/leading-thoughts";
import type { Reply } from "./reply";

const MAX_TITLE_CHARACTERS = 60;
const graphemes = new Intl.Segmenter(undefined, { granularity: "grapheme" });

/** The first line of a text without its markup, cut at a word if it is long. */
export function titleFrom(text: string): string {
  const [line = ""] = text
    .slice(0, 2000)
    .replace(/```\w*|\*\*|[`\0]|^\s*[#>]+/gm, "")
    .trim()
    .split("\n");
  const characters = [...graphemes.segment(line.replace(/\s+/g, " ").trim())].map(({ segment }) => segment);
  if (characters.length <= MAX_TITLE_CHARACTERS) return characters.join("");
  return `${characters
    .slice(0, MAX_TITLE_CHARACTERS)
    .join("")
    .replace(/(?<=.{30})[\s,;:]+\S*$/, "")}…`;
}

/** Replaces a title made of the first words with one by `Models__Title`, unless a person has renamed it meanwhile. */
export async function improveTitle({ services, conversation, write }: Reply, modelId: string, firstMessage: string) {
  const model = await requireModel(services, "chat", modelId);
  const { text } = await generateText({
    model: await languageModelOf(await reachModel(services.config, model, services.background.signal)),
    instructions:
      "Write a title of at most six words for a conversation that begins with the user's message, in its language. Reply with the title alone.",
    prompt: firstMessage.slice(0, 2000),
    abortSignal: services.background.signal,
    timeout: 30_000,
    maxRetries: 0,
  });
  const title = titleFrom(splitThoughts(text).answer).replace(/^["“]|["”.]+$/g, "");
  if (!title) return;
  const isUnchanged = and(eq(conversations.id, conversation.id), eq(conversations.title, conversation.title ?? ""));
  const renamed = await services.db.update(conversations).set({ title }).where(isUnchanged).returning();
  if (renamed.length > 0) write({ type: "data-title", data: { title }, transient: true });
}
