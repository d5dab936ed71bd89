import type { FileHandle } from "node:fs/promises";
import { Readable, type Writable } from "node:stream";
import type { ByteRange } from "./artifact-storage.ts";

const chunkBytes = 512 * 1024;

/** A file's bytes, or a range of them. It closes the file at its end, or when it is destroyed. */
export class FileReader extends Readable {
  readonly #file: FileHandle;
  readonly #end: number;
  #position: number;

  constructor(file: FileHandle, range?: ByteRange) {
    super({ highWaterMark: chunkBytes });
    this.#file = file;
    this.#position = range?.start ?? 0;
    this.#end = range ? range.end + 1 : Infinity;
  }

  /** The next bytes, or null after the last. */
  async #next(reused?: Buffer) {
    const length = Math.min(chunkBytes, this.#end - this.#position);
    if (length === 0) return null;
    const buffer = reused ?? Buffer.allocUnsafeSlow(length);
    const { bytesRead } = await this.#file.read(buffer, 0, Math.min(length, buffer.length), this.#position);
    if (bytesRead === 0 && this.#end < Infinity) throw new Error("The stored file is shorter than was recorded.");
    this.#position += bytesRead;
    return bytesRead > 0 ? buffer.subarray(0, bytesRead) : null;
  }

  override _read() {
    this.#next().then(
      (bytes) => this.push(bytes),
      (error) => this.destroy(error),
    );
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void) {
    this.#file.close().then(() => done(error), done);
  }

  /**
   * Like `pipe`, through two buffers that take turns: with a new buffer for each read, a download runs at a third
   * of the speed. `socket` must be done with a chunk when it calls back, and a failure destroys it.
   */
  async sendTo(socket: Writable) {
    let written: PromiseWithResolvers<unknown> | undefined;
    // A response whose connection has dropped may never call back.
    socket.once("close", () => written?.resolve(undefined));
    try {
      let spare: Buffer | undefined;
      for (let bytes = await this.#next(); bytes && !socket.destroyed; ) {
        written = Promise.withResolvers();
        socket.write(bytes, written.resolve);
        const [next] = await Promise.all([this.#next(spare), written.promise]);
        [bytes, spare] = [next, bytes];
      }
      socket.end();
    } catch (error) {
      socket.destroy(error as Error);
    } finally {
      this.destroy();
    }
  }
}
