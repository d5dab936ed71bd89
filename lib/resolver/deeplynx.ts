import { AppError } from "../errors";

export type DeepLynxSettings = { baseUrl: string; apiKey: string; apiSecret: string };

const ITEM = /^deeplynx:\/\/organizations\/(\d+)\/projects\/(\d+)\/items\/(\d+)\/?$/i;

/** The path of an item's file in the Nexus API. */
export function deepLynxFilePath(uri: string): string {
  const [, organization, project, item] = ITEM.exec(uri) ?? [];
  if (item) return `/organizations/${organization}/projects/${project}/files/${item}`;
  throw new AppError(
    "invalid_request",
    "Name a DeepLynx file by its ids, as deeplynx://organizations/1/projects/2/items/3. Logical paths are not supported.",
  );
}

export async function openDeepLynx(uri: string, settings: DeepLynxSettings | undefined, signal: AbortSignal) {
  const filePath = deepLynxFilePath(uri);
  if (!settings) {
    throw new AppError("unavailable", "Set DeepLynx__BaseUrl, DeepLynx__ApiKey and DeepLynx__ApiSecret to read this.");
  }
  const baseUrl = settings.baseUrl.replace(/\/+$/, "");

  const signIn = await fetch(`${baseUrl}/oauth/tokens`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ apiKey: settings.apiKey, apiSecret: settings.apiSecret, expirationMinutes: 60 }),
    redirect: "error",
    signal,
  });
  if (signIn.status === 401 || signIn.status === 404) {
    await signIn.body?.cancel();
    throw new AppError("provider_failed", "DeepLynx refused the key. Check DeepLynx__ApiKey and DeepLynx__ApiSecret.");
  }
  if (!signIn.ok) throw await refusal(signIn);
  const token = (await signIn.text()).trim().replaceAll('"', "");

  const file = await fetch(baseUrl + filePath, { headers: { authorization: `Bearer ${token}` }, signal });
  if (!file.ok || !file.body) throw await refusal(file);
  return file.body;
}

// The body of a failure holds DeepLynx's exception text, which is not for our users.
async function refusal(response: Response) {
  await response.body?.cancel();
  const advice = response.status >= 500 ? "Try again later." : "Check the ids, and that the key may read the project.";
  return new AppError("provider_failed", `DeepLynx answered ${response.status}. ${advice}`);
}
