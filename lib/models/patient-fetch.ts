type Dispatcher = { dispatch(options: object, handler: unknown): boolean };

/** Where Node keeps the dispatcher of `fetch`, which holds its connections and its proxy settings. */
const GLOBAL_DISPATCHER = Symbol.for("undici.globalDispatcher.1");

const dispatcher: Dispatcher = {
  dispatch: (options, handler) =>
    (Reflect.get(globalThis, GLOBAL_DISPATCHER) as Dispatcher).dispatch(
      { ...options, headersTimeout: 0, bodyTimeout: 0 },
      handler,
    ),
};

/**
 * Node's `fetch` gives up after 300 silent seconds, and the AI SDK then sends the request again. This one waits until
 * its signal aborts, so that the caller's time limit is the only one.
 */
export const patientFetch: typeof fetch = (url, init) => fetch(url, { ...init, dispatcher } as RequestInit);
