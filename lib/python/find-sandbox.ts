import type { Config } from "@/lib/platform/config";
import { findEnvironment } from "./environment";
import { pythonLimits } from "./limits";
import { proveSandbox } from "./prove-sandbox";
import type { Sandbox } from "./sandbox-arguments";

/** A failed proof is tried again after this long, so that installing bubblewrap needs no restart. */
const RETRY_SECONDS = 60;

const proofs = new Map<string, Promise<string | undefined>>();

/** The sandbox, once it has been proved in this process, or else why there is none. */
export async function findSandbox(config: Config): Promise<{ sandbox: Sandbox } | { reason: string }> {
  const environment = await findEnvironment(config);
  if (!environment) {
    return {
      reason:
        "Python is not set up. An admin can do so under Administration → Python, or with `vitrine python install`.",
    };
  }
  const sandbox = { config, environment, limits: pythonLimits };
  const key = JSON.stringify(environment);
  if (!proofs.has(key)) {
    const proof = proveSandbox(sandbox);
    proofs.set(key, proof);
    proof.then((reason) => reason && setTimeout(() => proofs.delete(key), RETRY_SECONDS * 1000).unref());
  }
  const reason = await proofs.get(key);
  return reason ? { reason } : { sandbox };
}
