import { ReadableStream as NodeReadableStream } from "node:stream/web";

/** `ReadableStream.from`, which the DOM's types do not have. */
export const streamOf = <Item>(items: Iterable<Item> | AsyncIterable<Item>) =>
  NodeReadableStream.from(items) as ReadableStream<Item>;
