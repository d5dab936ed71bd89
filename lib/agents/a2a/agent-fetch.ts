import { AppError } from "../../errors";
import { limitBytes } from "../../resolver/limit-bytes";

const MAX_RESPONSE_BYTES = 256 * 1024 * 1024;

/** A `fetch` that carries a peer's token, follows no redirect with it, and bounds what comes back. */
export function peerFetch(credentials: Record<string, string>, maxBytes: number): typeof fetch {
  return async (input, init) => {
    const headers = new Headers(init?.headers);
    for (const [name, value] of Object.entries(credentials)) headers.set(name, value);
    const response = await fetch(input, { ...init, headers, redirect: "manual" }).catch((cause) => {
      throw new AppError("provider_failed", "it could not be reached. Check that it is running.", { cause });
    });
    if (!response.body) return response;
    const chunks = limitBytes(response.body, maxBytes);
    const body = new ReadableStream({
      async pull(controller) {
        const { done, value } = await chunks.next();
        if (done) controller.close();
        else controller.enqueue(value);
      },
      cancel: () => void chunks.return().catch(() => {}),
    });
    return new Response(body, response);
  };
}

/** `peerFetch`, for a peer whose refusal only an admin can mend. */
export function agentFetch(credentials: Record<string, string>, maxBytes = MAX_RESPONSE_BYTES): typeof fetch {
  return async (input, init) => {
    const response = await peerFetch(credentials, maxBytes)(input, init);
    if (response.status !== 401 && response.status !== 403) return response;
    await response.body?.cancel();
    throw new AppError("provider_failed", `it answered ${response.status}. An admin should check its token.`);
  };
}
