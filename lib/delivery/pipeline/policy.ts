import type { ConnectionRow } from "@/db/schema/delivery";
import type { ConnectionRules } from "@/lib/contract/connection";
import { channelOf } from "../channels/channels";

type Governed = Pick<ConnectionRow, "name" | "service" | "rules">;

export const policyOf = ({ policy, toolPolicies }: ConnectionRules, tool: string) => toolPolicies[tool] ?? policy;

/** Of `Ada <ada@example.com>`, the address. Anything less plain stays whole, and so matches no pattern. */
const addressOf = (recipient: string) => (/^[^<>@]*<([^<>]+)>$/.exec(recipient)?.[1] ?? recipient).trim().toLowerCase();

function matches(entry: string, recipient: string) {
  if (entry === recipient) return true;
  if (/\s|@.*@/.test(recipient)) return false;
  if (entry.startsWith("*")) return recipient.endsWith(entry.slice(1));
  return entry.endsWith("*") && recipient.startsWith(entry.slice(0, -1));
}

export function toolDenial({ name, rules }: Governed, tool: string): string | undefined {
  if (policyOf(rules, tool) !== "deny") return undefined;
  return `The rules of "${name}" do not allow ${tool}. Its owner can change them.`;
}

/** `recipients` is absent for a tool that posts on the connection's own account. */
export function recipientDenial({ name, service, rules }: Governed, recipients?: string[]): string | undefined {
  if (!recipients || rules.allowedRecipients.length === 0) return undefined;
  if (recipients.length === 0) return `"${name}" sends only to listed recipients, and this action names none.`;
  const plain = channelOf(service).plainRecipient ?? addressOf;
  const stranger = recipients.find(
    (one) => !rules.allowedRecipients.some((entry) => matches(plain(entry), plain(one))),
  );
  return stranger && `${stranger} is not among the allowed recipients of "${name}". Its owner can add them.`;
}
