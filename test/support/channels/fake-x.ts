import { createHmac, randomUUID } from "node:crypto";
import OAuth from "oauth-1.0a";
import sharp from "sharp";
import { isMp4, Refused, startFakeService } from "./fake-service.ts";

export const xSettings = {
  apiKey: "made-up-key",
  apiSecret: "made-up-secret!*",
  accessToken: "made-up-token",
  accessSecret: "made-up+token/secret",
};
const client = { clientId: "made-up-client", clientSecret: "made-up-client-secret" };

export const xError = (status, detail, headers) =>
  new Refused(status, { type: "about:blank", title: "Refused", detail }, headers);

const categories = {
  tweet_image: { types: /^image\/(jpeg|png|gif|webp)$/, maxBytes: 5e6 },
  tweet_gif: { types: /^image\/gif$/, maxBytes: 15e6 },
  tweet_video: { types: /^video\/(mp4|quicktime)$/, maxBytes: 512e6 },
};

// An implementation that shares nothing with ours checks the signature.
const oauth1 = new OAuth({
  consumer: { key: xSettings.apiKey, secret: xSettings.apiSecret },
  signature_method: "HMAC-SHA1",
  hash_function: (text, key) => createHmac("sha1", key).update(text).digest("base64"),
});

/** X's API v2: both ways of signing in, chunked upload and posts. */
export async function startFakeX() {
  const uploads = new Map();
  const nonces = new Set();
  const refreshTokens = new Set();
  const state = {
    posts: [],
    accessTokens: new Set(),
    /** Settings for OAuth 2, with a refresh token that works once. */
    oauth2Settings: () => ({ ...client, refreshToken: issue(refreshTokens) }),
  };

  function issue(tokens) {
    const token = randomUUID();
    tokens.add(token);
    return token;
  }

  function isAuthorized(request, url) {
    const header = request.headers.get("authorization") ?? "";
    if (header.startsWith("Bearer ")) return state.accessTokens.has(header.slice(7));
    const pairs = [...header.matchAll(/(\w+)="([^"]*)"/g)].map(([, name, value]) => [name, decodeURIComponent(value)]);
    const { oauth_signature: signature, ...fields } = Object.fromEntries(pairs);
    const isFresh = !nonces.has(fields.oauth_nonce) && Math.abs(fields.oauth_timestamp - Date.now() / 1000) < 300;
    nonces.add(fields.oauth_nonce);
    const isKnown = fields.oauth_token === xSettings.accessToken && fields.oauth_consumer_key === xSettings.apiKey;
    const signed = { url: url.href, method: request.method, data: {} };
    return isFresh && isKnown && signature === oauth1.getSignature(signed, xSettings.accessSecret, fields);
  }

  async function refresh(request) {
    const form = await request.formData();
    const basic = `Basic ${btoa(`${client.clientId}:${client.clientSecret}`)}`;
    const isClient = request.headers.get("authorization") === basic || form.get("client_id") === client.clientId;
    if (!isClient || form.get("grant_type") !== "refresh_token" || !refreshTokens.delete(form.get("refresh_token"))) {
      throw new Refused(400, {
        error: "invalid_request",
        error_description: "Value passed for the token was invalid.",
      });
    }
    return { access_token: issue(state.accessTokens), refresh_token: issue(refreshTokens), expires_in: 7200 };
  }

  function initialize({ media_type, total_bytes, media_category }) {
    const rule = categories[media_category];
    if (!rule?.types.test(media_type) || !(total_bytes <= rule.maxBytes)) throw xError(400, "Unsupported media");
    const id = `188000000000000000${uploads.size}`;
    uploads.set(id, { contentType: media_type, total: total_bytes, category: media_category, chunks: [] });
    return { data: { id, media_key: `3_${id}`, expires_after_secs: 86400 } };
  }

  async function append(upload, request) {
    const form = await request.formData();
    if (upload.bytes || form.get("media").size > 5e6) throw xError(400, "Segment refused");
    upload.chunks[Number(form.get("segment_index"))] = Buffer.from(await form.get("media").arrayBuffer());
    return new Response(null, { status: 204 });
  }

  async function finalize(upload, id) {
    const bytes = Buffer.concat(upload.chunks.filter(Boolean));
    if (bytes.length !== upload.total) throw xError(400, "Segments do not add up to the total size");
    upload.bytes = bytes;
    if (upload.category === "tweet_video") {
      return { data: { id, processing_info: { state: "pending", check_after_secs: 1 } } };
    }
    const { format } = await sharp(bytes).metadata();
    if (`image/${format}` !== upload.contentType) throw xError(400, "Media type unrecognized");
    upload.ready = true;
    return { data: { id } };
  }

  function status(upload) {
    upload.ready = isMp4(upload.bytes);
    const failed = { state: "failed", error: { message: "Unsupported video format" } };
    return { data: { processing_info: upload.ready ? { state: "succeeded", progress_percent: 100 } : failed } };
  }

  function post({ text, media }) {
    const attached = media?.media_ids.map((id) => uploads.get(id)) ?? [];
    if (media && (attached.length === 0 || attached.some((upload) => !upload?.ready))) {
      throw xError(400, "Your media IDs are invalid.");
    }
    const onlyImages = attached.every(({ category }) => category === "tweet_image");
    if (attached.length > (onlyImages ? 4 : 1)) throw xError(400, "Too many media");
    if ([...text.replace(/https?:\/\/\S+/g, "x".repeat(23))].length > 280) throw xError(403, "Text is too long.");
    if (text && state.posts.some((earlier) => earlier.text === text)) {
      throw xError(403, "You are not allowed to create a Tweet with duplicate content.");
    }
    const id = `199000000000000000${state.posts.length}`;
    state.posts.push({ id, text, media: attached });
    return Response.json({ data: { id, text } }, { status: 201 });
  }

  const service = await startFakeService(async (request, url) => {
    const line = `${request.method} ${url.pathname}`;
    if (line === "POST /2/oauth2/token") return refresh(request);
    if (!isAuthorized(request, url)) throw xError(401, "Unauthorized");
    if (line === "GET /2/users/me") return { data: { id: "1", username: "acme" } };
    if (line === "POST /2/tweets") return post(await request.json());
    if (line === "POST /2/media/upload/initialize") return initialize(await request.json());
    if (line === "POST /2/media/metadata") {
      const { id, metadata } = await request.json();
      uploads.get(id).altText = metadata.alt_text.text;
      return { data: { id } };
    }
    if (line === "GET /2/media/upload" && url.searchParams.get("command") === "STATUS") {
      return status(uploads.get(url.searchParams.get("media_id")));
    }
    const [, id, step] = line.match(/^POST \/2\/media\/upload\/(\d+)\/(append|finalize)$/) ?? [];
    if (!uploads.has(id)) throw xError(404, "Not found");
    return step === "append" ? append(uploads.get(id), request) : finalize(uploads.get(id), id);
  });
  return Object.assign(state, service);
}
