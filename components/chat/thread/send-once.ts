import { ApiError } from "@/lib/client/api";

const PAUSES_MS = [300, 1000, 2500];

/** Without an answer of Vitrine's own, such as from a proxy that gave up, the request may or may not have arrived. */
const isUnanswered = (error: unknown) => error instanceof ApiError && error.code === "unavailable";

/** `crypto.randomUUID` is missing on pages served over plain HTTP. */
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/**
 * Gives a function that sends a request under an Idempotency-Key, and repeats it while no answer comes. If none ever
 * does, the same `content` gets the same key when the person sends it again, so that it cannot be acted on twice.
 */
export function createOnceSender(pausesMs = PAUSES_MS) {
  let inDoubt: { content: string; key: string } | undefined;

  return async function sendOnce(content: unknown, send: (headers: HeadersInit) => Promise<Response>) {
    const text = JSON.stringify(content);
    const key = inDoubt?.content === text ? inDoubt.key : newKey();
    inDoubt = { content: text, key };
    for (let attempt = 0; ; attempt++) {
      try {
        const response = await send({ "Idempotency-Key": key });
        inDoubt = undefined;
        return response;
      } catch (error) {
        if (!isUnanswered(error) || attempt >= pausesMs.length) throw error;
        await new Promise((resolve) => setTimeout(resolve, pausesMs[attempt]));
      }
    }
  };
}
