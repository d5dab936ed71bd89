import type { PythonStatus } from "@/lib/contract/python";
import { describeError } from "@/lib/errors";
import type { Config } from "@/lib/platform/config";
import type { Services } from "@/lib/platform/services";
import { currentLockHash, findEnvironment, installEnvironment, pythonDirectory } from "./environment";
import { findSandbox } from "./find-sandbox";

/** This process's installation, by folder: its latest line while it runs, or why it failed. */
const installations = new Map<string, { progress: string } | { error: string }>();

export async function pythonStatus(config: Config): Promise<PythonStatus> {
  const installation = installations.get(pythonDirectory(config));
  if (installation && "progress" in installation) return { state: "installing", ...installation };
  const environment = await findEnvironment(config);
  if (!environment) return { state: "not_installed", ...installation };
  const found = await findSandbox(config);
  const facts = { version: environment.version, isOutdated: environment.lockHash !== (await currentLockHash()) };
  return { ...("reason" in found ? { state: "no_sandbox", ...found } : { state: "ready" }), ...facts, ...installation };
}

/** Does nothing while an installation is under way. */
export function startInstallation({ config, background }: Services) {
  const directory = pythonDirectory(config);
  if ("progress" in (installations.get(directory) ?? {})) return;
  const report = (progress: string) => void installations.set(directory, { progress: progress.slice(0, 200) });
  report("Making the environment");
  background.run("Setting up Python", () =>
    installEnvironment(config, { report, signal: background.signal }).then(
      () => installations.delete(directory),
      (error) => installations.set(directory, { error: describeError(error).message }),
    ),
  );
}
