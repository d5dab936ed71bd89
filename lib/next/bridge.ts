import { AsyncLocalStorage } from "node:async_hooks";

/**
 * How the code that Next bundles reaches the server in whose process it runs. The server sets one of these around
 * each request that it hands to Next. They live on `globalThis`, because every bundle has its own copy of this file.
 * So Next bundles no server package, and there is one database pool and one worker pool.
 */
type Bridge = {
  /** For a route handler: answers the current request with the route of this method and path. */
  api: AsyncLocalStorage<(endpoint: string) => Promise<Response>>;
  /** For a server component: answers a GET of the API, as the person who asked for the page. */
  page: AsyncLocalStorage<(url: string) => Promise<Response>>;
};

const shared = globalThis as { vitrineBridge?: Bridge };
shared.vitrineBridge ??= { api: new AsyncLocalStorage(), page: new AsyncLocalStorage() };

export const bridge = shared.vitrineBridge;

export function askServer(side: keyof Bridge, question: string) {
  const answer = bridge[side].getStore();
  if (!answer) throw new Error("Next runs inside Vitrine's server. Start it with `npm start` or `npm run dev`.");
  return answer(question);
}
