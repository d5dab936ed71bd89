import { isIP } from "node:net";
import { isPublicAddress } from "@/lib/resolver/address-rules";

const reaches = ["machine", "network", "internet"] as const;

function reachOf(url: string): (typeof reaches)[number] {
  const host = new URL(url).hostname.replace(/^\[|\]$/g, "");
  if (/^(127(\.\d+){3}|0\.0\.0\.0|::1?|(.+\.)?localhost)$/.test(host)) return "machine";
  if (isIP(host)) return isPublicAddress(host) ? "internet" : "network";
  return /^[^.]+$|\.(local|internal|lan|home\.arpa)$/.test(host) ? "network" : "internet";
}

/** Whether a service could fetch from `baseUrl`, as far as the two addresses tell. Nothing is looked up. */
export const canFetch = (serviceUrl: string, baseUrl: string) =>
  reaches.indexOf(reachOf(baseUrl)) >= reaches.indexOf(reachOf(serviceUrl));
