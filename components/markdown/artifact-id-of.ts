const uuid = "[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}";
const artifactUri = new RegExp(`^artifact:(${uuid})$`, "i");
const artifactPath = new RegExp(`^(?:/api)?/artifacts/(${uuid})(?:/signed)?$`, "i");
const loopbackNames = ["localhost", "127.0.0.1"];

/** The artifact that `artifact:{id}` or a URL of ours names. Nothing but the id is taken from it. */
export function artifactIdOf(href: string, origin: string): string | undefined {
  if (href.startsWith("artifact:")) return artifactUri.exec(href)?.[1];
  if (!URL.canParse(href, origin)) return undefined;
  const url = new URL(href, origin);
  const here = new URL(origin);
  const sameMachine = url.port === here.port && [url, here].every(({ hostname }) => loopbackNames.includes(hostname));
  return url.origin === here.origin || sameMachine ? artifactPath.exec(url.pathname)?.[1] : undefined;
}
