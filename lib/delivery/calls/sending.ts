/** A file on its way out. Neither its bytes nor a link exist until a client asks for them. */
export type OutgoingFile = {
  fileName: string;
  contentType: string;
  sizeBytes: number;
  blob(): Promise<Blob>;
  /** A fresh 15-minute `publicUrl`. */
  publicUrl(): Promise<string>;
  /** A fresh 15-minute link that ends in the file's name. */
  namedUrl(): Promise<string>;
  /** A public page for people, which lasts for days. */
  shareUrl(): Promise<string>;
};

/** What the pipeline gives a client for one attempt. */
export type Sending = {
  /** Our own name for the delivery. */
  reference: string;
  /**
   * Wraps the one call that makes something public. It is first put on record, with `memo`, so that a crash leads to
   * `unknown` and never to a second call. Everything before it must be safe to repeat. A memo that is a function is
   * put on record after the call, from its result.
   */
  publish<Result>(call: () => Promise<Result>, memo?: string | ((result: Result) => string)): Promise<Result>;
  report(message: string, fraction?: number): void;
  sleep(seconds: number): Promise<void>;
};

/** The service's own name for what went out. */
export type Receipt = { externalId: string; link?: string; note?: string };

/** Waits between polls: short at first, since most media is ready at once, then a minute, as Meta advises. */
export function* pollWaits(totalSeconds: number): Generator<number> {
  for (let wait = 1, waited = 0; waited < totalSeconds; waited += wait, wait = Math.min(wait * 2, 60)) yield wait;
}
