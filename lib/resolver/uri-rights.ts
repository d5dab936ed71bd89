import { AppError } from "../errors";
import { isUnderAny, pathOfFileUri, realLocation } from "./allowed-roots";

/** Which URIs that use the server's own rights someone may name: all of them, or those under some prefixes. */
export type UriRights = "any" | readonly string[];

export const schemeOf = (uri: string) => /^([a-z][a-z0-9+.-]*):/i.exec(uri)?.[1]?.toLowerCase() ?? "";

export const usesServerRights = (uri: string) => ["file", "deeplynx", "s3", "gs", "az"].includes(schemeOf(uri));

export async function checkUriRights(uri: string, rights: UriRights): Promise<void> {
  if (!usesServerRights(uri) || rights === "any" || (await isUnderPrefix(uri, rights))) return;
  throw new AppError(
    "forbidden",
    `${schemeOf(uri)}:// URIs use the server's own rights. Only an admin may name one, or an agent under its allowedUriPrefixes.`,
  );
}

async function isUnderPrefix(uri: string, prefixes: readonly string[]) {
  const candidates = prefixes.filter((prefix) => schemeOf(prefix) === schemeOf(uri));
  if (schemeOf(uri) === "file") {
    return isUnderAny(candidates.map(pathOfFileUri), await realLocation(pathOfFileUri(uri)));
  }
  // Some storage clients fold dot segments away, which would step out of the prefix.
  if (/(\/|\\|%2f|%5c)(\.|%2e){1,2}(\/|\\|%2f|%5c|$)/i.test(uri)) return false;
  // A prefix ends at a slash: s3://runs does not grant s3://runs-private, nor project 1 project 12.
  return candidates.some((prefix) => uri === prefix || uri.startsWith(prefix.endsWith("/") ? prefix : `${prefix}/`));
}
