import { inArray } from "drizzle-orm";
import { connections } from "@/db/schema/delivery";
import { channels } from "@/lib/delivery/channels/channels";
import type { Config } from "@/lib/platform/config";
import { listeningUrl } from "../open-services";
import { type Finding, fail, type Installed, ok, reasonOf, warn } from "./finding";

const TIMEOUT_MS = 10_000;
const SETTING = "Artifacts__PublicBaseUrl";

const isLoopback = (url: string) => /^(localhost|127(\.\d+){3}|\[::1\])$/.test(new URL(url).hostname);

async function judgeAnswer(url: string, response: Response, installed?: Installed): Promise<Finding> {
  const location = response.headers.get("location");
  if (location)
    return fail(`${url} redirects to ${location}. Set ${SETTING} to the final address, with no sign-in before /api.`);
  const health = await response.json().catch(() => undefined);
  if (!response.ok)
    return fail(
      `${url} answers ${response.status}. ${health?.error?.message ?? "Check the proxy in front of Vitrine."}`,
    );
  if (!health?.installationId) return fail(`${url} is not Vitrine. Check ${SETTING} and PORT.`);
  if (installed && health.installationId !== installed.installationId) {
    return fail(`${url} is another Vitrine, with another database. Check ${SETTING} and PORT.`);
  }
  return ok(`${url} reaches ${installed ? "this installation" : "Vitrine"}, at version ${health.version}.`);
}

const fetching = Object.entries(channels).filter(([, channel]) => channel.fetchesByLink);
const fetchingNames = new Intl.ListFormat("en-GB").format(fetching.map(([, { guide }]) => guide.label));

export async function checkPublicUrl(config: Config, installed?: Installed): Promise<Finding[]> {
  const url = config.Artifacts__PublicBaseUrl ?? listeningUrl(config.HOST, config.PORT);
  const findings = [
    await fetch(`${url}/api/health`, { redirect: "manual", signal: AbortSignal.timeout(TIMEOUT_MS) }).then(
      (response) => judgeAnswer(url, response, installed),
      (error) =>
        config.Artifacts__PublicBaseUrl
          ? fail(`${url} cannot be reached: ${reasonOf(error)}. Check that Vitrine is running, and ${SETTING}.`)
          : warn(`Vitrine is not running at ${url}.`),
    ),
  ];
  if (!isLoopback(url)) {
    if (url.startsWith("http:"))
      findings.push(warn("Over plain HTTP, passwords and links can be read on the way. Serve HTTPS."));
  } else if (
    await installed?.db.$count(
      connections,
      inArray(
        connections.service,
        fetching.map(([service]) => service),
      ),
    )
  ) {
    findings.push(warn(`${fetchingNames} fetch files by link, and cannot reach this address. Set ${SETTING}.`));
  } else if (!isLoopback(`http://${config.HOST.includes(":") ? `[${config.HOST}]` : config.HOST}`)) {
    findings.push(warn(`Vitrine listens on the network, but its links work only on this machine. Set ${SETTING}.`));
  }
  return findings;
}
