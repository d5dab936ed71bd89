import { setTimeout as delay } from "node:timers/promises";
import type { Artifact } from "@/lib/artifacts/artifact";
import {
  ensureRendition,
  type Rendition,
  type RenditionRecipe,
  renditionName,
  renditionProgress,
} from "@/lib/artifacts/renditions";
import type { Services } from "@/lib/platform/services";

const WAIT_MILLISECONDS = 700;
/** Long enough for the next poll to hear of a failure, instead of starting the work again. */
const KEEP_FAILURE_MILLISECONDS = 3000;

const underWay = new Map<string, Promise<Rendition>>();

function share<Summary>(services: Services, artifact: Artifact, recipe: RenditionRecipe<Summary>) {
  const key = [artifact.id, artifact.fileName, renditionName(recipe)].join(":");
  if (!underWay.has(key)) {
    const forget = () => underWay.delete(key);
    const making = ensureRendition(services, artifact, recipe);
    underWay.set(key, making);
    making.then(forget, () => setTimeout(forget, KEEP_FAILURE_MILLISECONDS).unref());
  }
  return underWay.get(key) as Promise<Rendition<Summary>>;
}

/**
 * Answers from a rendition, or with 202 and `{ progress }` while it is being made. A request held for the whole of a
 * long conversion would run into proxies' timeouts, and take one of the browser's six connections.
 */
export async function whenRendered<Summary, Answer>(
  { services, artifact }: { services: Services; artifact: Artifact },
  recipe: RenditionRecipe<Summary>,
  answer: (rendition: Rendition<Summary>) => Answer,
) {
  const waited = delay(WAIT_MILLISECONDS, undefined, { ref: false });
  const rendition = await Promise.race([share(services, artifact, recipe), waited]);
  if (rendition) return answer(rendition);
  const progress = await renditionProgress(services, artifact, renditionName(recipe));
  return Response.json({ progress }, { status: 202, headers: { "Cache-Control": "no-store" } });
}
