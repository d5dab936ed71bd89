import { request } from "@/lib/client/api";

const POLL_MILLISECONDS = 100;

type Options = { signal?: AbortSignal; onProgress?(fraction: number): void };

/** Asks for a view until the server has made it. Meanwhile the server answers 202 with `{ progress }`. */
export async function waitForView(url: string, { signal, onProgress }: Options): Promise<Response> {
  for (;;) {
    const response = await request(url, { signal });
    if (response.status !== 202) return response;
    onProgress?.((await response.json()).progress);
    await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
  }
}
