import { getUser } from "@/lib/auth/users";
import type { Reply } from "../reply";

/** What the model is told of the person whom it answers: their time zone, and paragraphs for the system prompt. */
export async function loadPerson({ services, principal, choices }: Reply) {
  const user = await getUser(services.db, principal.userId);
  const timeZone = user.timeZone ?? choices?.timeZone;
  const facts = [
    user.name && `The user's name is ${user.name.replace(/\s+/g, " ")}.`,
    timeZone && `The user's time zone is ${timeZone}.`,
  ];
  const wishes = user.instructions && `The user's standing instructions:\n${user.instructions}`;
  return { timeZone, paragraphs: [facts.filter(Boolean).join(" "), wishes].flatMap((text) => text || []) };
}
