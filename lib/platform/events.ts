import { randomUUID } from "node:crypto";
import { EventEmitter } from "node:events";
import type { Sql } from "postgres";

/** Wake-up calls between processes. They carry no data and can be lost, so a subscriber also polls. */
export type Events = {
  publish(topic: string): void;
  /** Returns the function that unsubscribes. */
  subscribe(topic: string, listener: () => void): () => void;
};

const CHANNEL = "vitrine";

export async function createEvents(client: Sql): Promise<Events> {
  const emitter = new EventEmitter().setMaxListeners(0);
  const self = randomUUID();
  await client.listen(CHANNEL, (payload) => {
    if (!payload.startsWith(self)) emitter.emit(payload.slice(self.length));
  });
  return {
    publish(topic) {
      emitter.emit(topic);
      client.notify(CHANNEL, self + topic).catch(() => {});
    },
    subscribe(topic, listener) {
      emitter.on(topic, listener);
      return () => emitter.off(topic, listener);
    },
  };
}

/** Yields at once, then whenever the topic is published or `pollMs` have passed. */
export async function* watchTopic(events: Events, topic: string, { pollMs = 2000 } = {}) {
  let published = Promise.withResolvers<void>();
  const unsubscribe = events.subscribe(topic, () => published.resolve());
  try {
    while (true) {
      yield;
      const timer = setTimeout(published.resolve, pollMs);
      await published.promise;
      clearTimeout(timer);
      published = Promise.withResolvers();
    }
  } finally {
    unsubscribe();
  }
}
