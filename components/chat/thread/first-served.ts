import type { Message } from "@/lib/contract/conversation";
import { textOfMessage } from "./tool-calls";

const MAX_SERVED_CHARACTERS = 100_000;
/** A file's card or a tool's row takes about as long to draw as this much text. */
const PART_CHARACTERS = 500;

/**
 * The position of the first message in the server's HTML. Drawing holds the thread that answers everyone, so it stops
 * at a budget, counted from the latest message. The browser draws the rest.
 */
export function firstServed(messages: Message[]): number {
  let spent = 0;
  const lastLeftOut = messages.findLastIndex((message) => {
    spent += textOfMessage(message).length + (message.parts.length + message.artifacts.length) * PART_CHARACTERS;
    return spent > MAX_SERVED_CHARACTERS;
  });
  return lastLeftOut + 1;
}
