import { readConfig } from "@/lib/platform/config";
import { installEnvironment } from "@/lib/python/environment";
import { findSandbox } from "@/lib/python/find-sandbox";
import type { CommandInput } from "../commands";

export async function installPython({ env }: CommandInput) {
  const config = readConfig(env);
  await installEnvironment(config, { report: console.log });
  const found = await findSandbox(config);
  console.log(
    "reason" in found ? `\nPython is installed, but run_python stays off. ${found.reason}` : "\nrun_python is ready.",
  );
}
