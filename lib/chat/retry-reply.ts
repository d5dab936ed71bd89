import { and, desc, eq, gt } from "drizzle-orm";
import { messages } from "@/db/schema/conversations";
import type { ReplyChoices } from "@/lib/contract/conversation";
import { AppError } from "@/lib/errors";
import { beginOnce, beginReply, type ReplyRequest } from "./begin-reply";
import { replaceFrom } from "./branches";
import { keptWorkOf } from "./kept-work";
import { inThread } from "./message-rows";

/** Writes the reply to the last message again. One that did not end well goes on from the results that it has. */
export const retryReply = (request: ReplyRequest, choices: ReplyChoices) =>
  beginOnce(request, ["retry", choices], (setting) =>
    beginReply(setting, choices, async (tx) => {
      const isHere = inThread(request.conversationId);
      const [question] = await tx
        .select()
        .from(messages)
        .where(and(isHere, eq(messages.role, "user")))
        .orderBy(desc(messages.position))
        .limit(1);
      if (!question) throw new AppError("conflict", "There is no message to answer yet. Send one first.");
      const [reply] = await tx
        .select()
        .from(messages)
        .where(and(isHere, gt(messages.position, question.position)))
        .orderBy(messages.position)
        .limit(1);
      await replaceFrom(tx, setting, question.position + 1);
      return { ...question, kept: keptWorkOf(reply) };
    }),
  );
