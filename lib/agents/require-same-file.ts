import { stat } from "node:fs/promises";
import { admitUri } from "@/lib/artifacts/uri-body";
import { AppError } from "@/lib/errors";
import type { Services } from "@/lib/platform/services";
import { pathOfFileUri } from "@/lib/resolver/allowed-roots";
import { schemeOf } from "@/lib/resolver/uri-rights";
import type { AgentTask } from "./task-credential";

type SeenByAgent = { sizeBytes?: number; modifiedSeconds?: number };

/** On another machine, the agent's path may hold another run's file. The refusal makes a kit upload its own. */
export async function requireSameFile(services: Services, { agent }: AgentTask, uri: string, seen: SeenByAgent) {
  if (schemeOf(uri) !== "file" || seen.sizeBytes === undefined) return;
  const sizeBytes = await admitUri(services, uri, agent.allowedUriPrefixes);
  const modifiedSeconds = Math.floor((await stat(pathOfFileUri(uri))).mtimeMs / 1000);
  if (sizeBytes === seen.sizeBytes && modifiedSeconds === (seen.modifiedSeconds ?? modifiedSeconds)) return;
  throw new AppError("conflict", "Vitrine finds another file at this path. Upload it instead.");
}
