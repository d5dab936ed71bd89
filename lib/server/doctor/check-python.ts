import type { Config } from "@/lib/platform/config";
import { pythonStatus } from "@/lib/python/python-status";
import { type Finding, ok, warn } from "./finding";

export async function checkPython(config: Config): Promise<Finding[]> {
  const { state, version, reason, isOutdated } = await pythonStatus(config);
  if (state === "not_installed")
    return [ok("run_python is off, since Python is not set up. `vitrine python install` does that.")];
  return [
    reason ? warn(`run_python is off. ${reason}`) : ok(`Python ${version} runs in a sandbox that passed its test.`),
    ...(isOutdated ? [warn("This release locks other Python packages. Run `vitrine python install`.")] : []),
  ];
}
