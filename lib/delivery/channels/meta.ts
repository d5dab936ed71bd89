import type { Config } from "@/lib/platform/config";

export const metaConsole = { label: "Meta for Developers", url: "https://developers.facebook.com/apps" };

/** The Graph API's address with its version, unless the configured one already names a version. */
export function graphAddress(config: Config, url = config.Channels__MetaBaseUrl ?? "https://graph.facebook.com") {
  return /\/v\d+\.\d+$/.test(url) ? url : `${url}/${config.Channels__MetaVersion}`;
}
