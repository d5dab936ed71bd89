import type { LookupAddress } from "node:dns";
import dns from "node:dns/promises";
import http, { type IncomingMessage } from "node:http";
import https from "node:https";
import { isIP, type LookupFunction } from "node:net";
import { AppError, isAppError } from "../errors";
import { isListedHost, isPublicAddress } from "./address-rules";
import { checkSize, limitBytes } from "./limit-bytes";

const MAX_REDIRECTS = 5;
const REDIRECT_STATUSES = [301, 302, 303, 307, 308];
const IDLE_TIMEOUT_MS = 30_000;
export const DOWNLOAD_TIMEOUT_MS = 30 * 60_000;

type AddressOptions = {
  allowedPrivateHosts: readonly string[];
  lookup?: (hostname: string) => Promise<LookupAddress[]>;
};
type RemoteOptions = AddressOptions & { maxBytes: number; timeoutMs?: number; signal?: AbortSignal };

export type RemoteFile = {
  contentType: string | undefined;
  /** Throws when the transfer is cut off or passes a limit. */
  body: AsyncIterable<Uint8Array>;
};

/** GETs a URL that a user or an agent named, without lending them the server's place in the network. */
export async function openRemote(address: string, options: RemoteOptions): Promise<RemoteFile> {
  const deadline = AbortSignal.timeout(options.timeoutMs ?? DOWNLOAD_TIMEOUT_MS);
  const signal = options.signal ? AbortSignal.any([options.signal, deadline]) : deadline;
  let url = parseHttpUrl(address);

  function explain(cause: unknown) {
    if (isAppError(cause)) return cause;
    const reason = deadline.aborted ? "took too long" : "failed or was cut off";
    return new AppError("provider_failed", `The download from ${url.host} ${reason}. Try again later.`, { cause });
  }

  async function* read(response: IncomingMessage) {
    try {
      yield* limitBytes(response, options.maxBytes);
    } catch (error) {
      throw explain(error);
    }
  }

  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    const addresses = await allowedAddresses(url, options);
    const response = await get(url, addresses, signal).catch((error) => Promise.reject(explain(error)));
    const { statusCode = 0, headers } = response;
    const declaredBytes = Number(headers["content-length"] ?? 0);
    if (statusCode === 200 && declaredBytes <= options.maxBytes) {
      return { contentType: headers["content-type"], body: read(response) };
    }
    response.destroy();
    if (statusCode === 200) checkSize(declaredBytes, options.maxBytes);
    if (!REDIRECT_STATUSES.includes(statusCode) || !headers.location) {
      throw new AppError("provider_failed", `${url.host} answered ${statusCode} for this file. Check its address.`);
    }
    url = parseHttpUrl(headers.location, url);
  }
  throw new AppError("provider_failed", `The address redirects more than ${MAX_REDIRECTS} times.`);
}

export function parseHttpUrl(address: string, base?: URL): URL {
  const url = URL.parse(address, base);
  if (url?.protocol !== "http:" && url?.protocol !== "https:") {
    throw new AppError("invalid_request", "The address must be a full http:// or https:// URL.");
  }
  if (url.username || url.password) {
    throw new AppError("invalid_request", "Leave the user name and password out of the URL: others can read it.");
  }
  return url;
}

/** The addresses of the URL's host. Throws `forbidden` when one of them is not public and the host is not listed. */
export async function allowedAddresses(url: URL, options: AddressOptions): Promise<LookupAddress[]> {
  const { allowedPrivateHosts, lookup = (name) => dns.lookup(name, { all: true }) } = options;
  const hostname = url.hostname.replace(/^\[|\]$/g, "");
  const family = isIP(hostname);
  const addresses = family ? [{ address: hostname, family }] : await lookup(hostname).catch(() => []);
  if (addresses.length === 0) throw new AppError("provider_failed", `The host ${hostname} could not be found.`);
  if (isListedHost(url, allowedPrivateHosts) || addresses.every(({ address }) => isPublicAddress(address))) {
    return addresses;
  }
  throw new AppError(
    "forbidden",
    `${url.host} is on a private network. An admin can allow it in Artifacts__AllowedPrivateHosts.`,
  );
}

function get(url: URL, addresses: LookupAddress[], signal: AbortSignal) {
  // The socket gets the addresses that were checked: a second look-up could give different ones.
  const lookup: LookupFunction = (_hostname, _options, callback) => process.nextTick(callback, null, addresses);
  const headers = { "user-agent": "Vitrine", "accept-encoding": "identity" };
  const options = { agent: false, autoSelectFamily: true, lookup, headers, signal, timeout: IDLE_TIMEOUT_MS };
  return new Promise<IncomingMessage>((resolve, reject) => {
    const request = (url.protocol === "https:" ? https : http).get(url, options, resolve);
    request.on("error", reject).on("timeout", () => request.destroy(new Error("The host stopped answering")));
  });
}
