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

/** A rendition if it is ready in time. If not, it goes on being made. */
export function renderedWithin<Summary>(
  { services, artifact }: { services: Services; artifact: Artifact },
  recipe: RenditionRecipe<Summary>,
  milliseconds: number,
) {
  return Promise.race([share(services, artifact, recipe), delay(milliseconds, undefined, { ref: false })]);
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
  const rendition = await renderedWithin({ services, artifact }, recipe, WAIT_MILLISECONDS);
  if (rendition) return answer(rendition);
  const progress = await renditionProgress(services, artifact, renditionName(recipe));
  return Response.json({ progress }, { status: 202, headers: { "Cache-Control": "no-store" } });
}
