import { z } from "zod";
import { callService, type Refusal, retryAfterSeconds, type ServiceCall } from "@/lib/delivery/calls/call-service";
import type { OutgoingFile, Receipt, Sending } from "@/lib/delivery/calls/sending";
import { isServiceError, quoting, ServiceError } from "@/lib/delivery/calls/service-error";
import type { XAuthorizer } from "./auth";

export type XMedia = { file: OutgoingFile; category: "tweet_image" | "tweet_gif" | "tweet_video"; altText?: string };

const CHUNK_BYTES = 2 ** 20;
const CHUNK_ATTEMPTS = 3;
const PROCESSING_SECONDS = 600;

const idReply = z.object({ data: z.object({ id: z.string() }) });
const processingReply = z.object({
  data: z.object({
    processing_info: z
      .object({
        state: z.string(),
        check_after_secs: z.number().default(1),
        progress_percent: z.number().default(0),
        error: z.object({ message: z.string().optional() }).optional(),
      })
      .optional(),
  }),
});

const problem = z.object({ type: z.string(), title: z.string(), detail: z.string(), message: z.string() }).partial();
const errorReply = problem.extend({ errors: z.array(problem).optional() });

function explain({ status, headers, body }: Refusal): ServiceError {
  const reply = errorReply.safeParse(body).data ?? {};
  const first = reply.errors?.[0];
  const words = first?.detail ?? first?.message ?? reply.detail ?? reply.title;
  const refuse = (explanation: string, code?: string) =>
    new ServiceError("permanent", quoting(explanation, "X", words), { code });

  if (/usage-?cap/i.test(`${reply.type} ${reply.title}`)) return refuse("The X app has reached its usage cap.");
  if (status === 429) {
    const untilReset = Number(headers.get("x-rate-limit-reset")) - Date.now() / 1000;
    const waitSeconds = untilReset > 0 ? untilReset : retryAfterSeconds(headers);
    return new ServiceError("retry", "X is limiting this account's calls.", { code: "rate_limited", waitSeconds });
  }
  if (status === 401) return refuse("X refused the credentials. Replace them in the connection.", "bad_credentials");
  if (status === 402) return refuse("The X developer account has no credit left.");
  if (words?.includes("duplicate")) return refuse("X refuses the same text twice. Change the text.");
  return refuse("X refused the request.");
}

export function xClient({ baseUrl, authorizer }: { baseUrl: string; authorizer: XAuthorizer }) {
  const headers = async (method: string, url: URL) => ({ authorization: await authorizer.header(method, url) });
  const service = { name: "X", baseUrl, headers, explain };

  async function call<Reply>(request: ServiceCall<Reply>): Promise<Reply> {
    try {
      return await callService(service, request);
    } catch (error) {
      if (!authorizer.renew || !isServiceError(error) || error.code !== "bad_credentials") throw error;
      await authorizer.renew();
      return callService(service, request);
    }
  }

  async function appendChunk(mediaId: string, index: number, chunk: Blob, sending: Sending) {
    const form = new FormData();
    form.set("segment_index", String(index));
    form.set("media", chunk);
    for (let attempt = 1; ; attempt++) {
      try {
        return await call({ path: `/2/media/upload/${mediaId}/append`, form, reply: z.unknown() });
      } catch (error) {
        // A wait that X names can be long, so it is left to the queue.
        if (!isServiceError(error, "retry") || error.waitSeconds || attempt === CHUNK_ATTEMPTS) throw error;
        await sending.sleep(attempt);
      }
    }
  }

  async function finalize(mediaId: string, fileName: string, sending: Sending) {
    let reply = await call({ method: "POST", path: `/2/media/upload/${mediaId}/finalize`, reply: processingReply });
    for (let waited = 0; waited < PROCESSING_SECONDS; ) {
      const processing = reply.data.processing_info;
      if (!processing || processing.state === "succeeded") return;
      if (processing.state === "failed") {
        throw new ServiceError("permanent", quoting(`X could not use ${fileName}.`, "X", processing.error?.message));
      }
      sending.report(`X is processing ${fileName}`, processing.progress_percent / 100);
      const wait = Math.max(1, processing.check_after_secs);
      await sending.sleep(wait);
      waited += wait;
      const query = { command: "STATUS", media_id: mediaId };
      reply = await call({ path: "/2/media/upload", query, reply: processingReply });
    }
    throw new ServiceError("permanent", `X had not processed ${fileName} after 10 minutes. Nothing was posted.`);
  }

  async function upload({ file, category, altText }: XMedia, sending: Sending): Promise<string> {
    const blob = await file.blob();
    const json = { media_type: file.contentType, total_bytes: blob.size, media_category: category };
    const { id } = (await call({ path: "/2/media/upload/initialize", json, reply: idReply })).data;
    for (let start = 0; start < blob.size; start += CHUNK_BYTES) {
      sending.report(`Uploading ${file.fileName}`, start / blob.size);
      await appendChunk(id, start / CHUNK_BYTES, blob.slice(start, start + CHUNK_BYTES), sending);
    }
    await finalize(id, file.fileName, sending);
    if (altText) {
      const metadata = { alt_text: { text: altText } };
      await call({ path: "/2/media/metadata", json: { id, metadata }, reply: z.unknown() });
    }
    return id;
  }

  return {
    async accountName() {
      const reply = z.object({ data: z.object({ username: z.string() }) });
      return `@${(await call({ path: "/2/users/me", reply })).data.username}`;
    },

    async post(post: { text: string; media: XMedia[]; madeWithAi?: boolean }, sending: Sending): Promise<Receipt> {
      const mediaIds: string[] = [];
      for (const media of post.media) mediaIds.push(await upload(media, sending));
      const json = {
        text: post.text,
        media: mediaIds.length > 0 ? { media_ids: mediaIds } : undefined,
        made_with_ai: post.madeWithAi,
      };
      const { data } = await sending.publish(() => call({ path: "/2/tweets", json, reply: idReply, publishes: true }));
      return { externalId: data.id, link: `https://x.com/i/status/${data.id}` };
    },
  };
}
