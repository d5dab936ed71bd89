import { readLinkToken, TOKEN_PATTERN } from "./link-token";

const UUID = "[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}";
const BARE_ID = new RegExp(`^(?:artifact:(?://)?)?(${UUID})$`, "i");
const API_URL = new RegExp(`/api/artifacts/(${UUID})(?:[/?#]|$)`, "i");
/** A provider's URL holds the storage key: the installation's id, the artifact that first had the bytes, and a salt. */
const PROVIDER_URL = new RegExp(`/${UUID}/[0-9a-f]{2}/(${UUID})-[0-9a-f]{16}(?:[?#]|$)`);
const SHARED_PROVIDER_URL = new RegExp(`${PROVIDER_URL.source}[^#]*#(${UUID})$`);
const EVERY_TOKEN = new RegExp(TOKEN_PATTERN, "g");
const URL_IN_TEXT = /(?:https?:\/\/|\/api\/|\/s\/)[^\s"'<>()[\]`\\]*[^\s"'<>()[\]`\\.,;:!?]/g;

/** The artifact that an id, an `artifact:` URI or a URL of ours names. The URL grants nothing, so it is not verified. */
export function artifactIdIn(reference: string): string | undefined {
  const text = reference.trim();
  const match = BARE_ID.exec(text) ?? API_URL.exec(text) ?? SHARED_PROVIDER_URL.exec(text) ?? PROVIDER_URL.exec(text);
  return match?.at(-1)?.toLowerCase() ?? readLinkToken(TOKEN_PATTERN.exec(text)?.[0] ?? "")?.artifactId;
}

/** Turns our signed links into `artifact:{id}`, because a link is a credential and must not be stored or prompted. */
export function replaceLinksWithIds(text: string): string {
  if (!text.includes("/") && !TOKEN_PATTERN.test(text)) return text;
  const asId = (link: string) => `artifact:${artifactIdIn(link)}`;
  return text
    .replace(URL_IN_TEXT, (url) => (TOKEN_PATTERN.test(url) || PROVIDER_URL.test(url) ? asId(url) : url))
    .replace(EVERY_TOKEN, asId);
}

/** The same, for every string in a JSON value. */
export function withoutLinks<Value>(value: Value): Value {
  const clean = (item: unknown): unknown => {
    if (typeof item === "string") return replaceLinksWithIds(item);
    if (typeof item !== "object" || item === null) return item;
    const holder = item as Record<string, unknown>;
    for (const key of Array.isArray(item) ? item.keys() : Object.keys(item)) holder[key] = clean(holder[key]);
    return item;
  };
  // In place on a copy, which for a million values is several times faster than a reviver.
  return clean(JSON.parse(JSON.stringify(value))) as Value;
}
