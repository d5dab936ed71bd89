import { describeSeconds } from "@/lib/models/provider-failure";
import type { Reply } from "./reply";

const PATIENCE_MS = 8000;

/** Runs `work`, and tells the person whenever it has not called `progress` for some seconds. */
export async function watchWaiting<Result>(
  { services, write }: Reply,
  label: string,
  work: (progress: () => void) => Promise<Result>,
) {
  const seconds = services.config.Models__TimeoutSeconds;
  const message = `Still waiting for ${label}. It has up to ${describeSeconds(seconds)}.`;
  const tell = () => write({ type: "data-waiting", data: { message }, transient: true });
  const timer = setTimeout(tell, Math.min(PATIENCE_MS, seconds * 500));
  try {
    return await work(() => void timer.refresh());
  } finally {
    clearTimeout(timer);
  }
}
