import { isIP } from "node:net";
import { AppError } from "@/lib/errors";
import { isPublicAddress } from "@/lib/resolver/address-rules";
import type { FileRules } from "../channels/file-rules";

const reaches = ["machine", "network", "internet"] as const;

function reachOf(url: string): (typeof reaches)[number] {
  const host = new URL(url).hostname.replace(/^\[|\]$/g, "");
  if (/^(127(\.\d+){3}|0\.0\.0\.0|::1?|(.+\.)?localhost)$/.test(host)) return "machine";
  if (isIP(host)) return isPublicAddress(host) ? "internet" : "network";
  return /^[^.]+$|\.(local|internal|lan|home\.arpa)$/.test(host) ? "network" : "internet";
}

/** Whether a service could fetch from `baseUrl`, as far as the two addresses tell. Nothing is looked up. */
const canFetch = (serviceUrl: string, baseUrl: string) =>
  reaches.indexOf(reachOf(baseUrl)) >= reaches.indexOf(reachOf(serviceUrl));

/** Whoever reads a service's messages is taken to reach what the service does. */
export function requireReachable(
  baseUrl: string,
  { label, address, rules }: { label: string; address: string; rules: FileRules },
) {
  if (!rules.byLink || canFetch(address, baseUrl)) return;
  const fetcher = rules.byLink === "service" ? label : "Whoever opens the link";
  throw new AppError(
    "invalid_request",
    `${fetcher} fetches the file from this server, and cannot reach ${baseUrl}. An admin must set ` +
      "Artifacts__PublicBaseUrl to a public address. Until then, download the file and post it by hand.",
  );
}
