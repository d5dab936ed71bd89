import sharp from "sharp";
import { fetchFile, isMp4, Refused, startFakeService } from "./fake-service.ts";

const accessToken = "EAAmadeUpMetaToken";
export const whatsAppSettings = {
  accessToken,
  phoneNumberId: "1001",
  businessAccountId: "1002",
  appSecret: "made-up-app-secret",
};
export const facebookSettings = { accessToken, pageId: "2001" };
export const instagramSettings = { accessToken, accountId: "3001" };

export function metaError(code, message, { subcode, status = 400, headers } = {}) {
  const error = { message, type: "OAuthException", code, error_subcode: subcode, fbtrace_id: "trace" };
  return new Refused(status, { error }, headers);
}

const whatsAppMedia = {
  image: { types: /^image\/(jpeg|png)$/, maxBytes: 5e6 },
  video: { types: /^video\/(mp4|3gpp)$/, maxBytes: 16e6 },
  audio: { types: /^audio\/(aac|amr|mpeg|mp4|ogg)$/, maxBytes: 16e6 },
  document: { types: /^(text\/plain|application\/(pdf|msword|vnd\.ms-|vnd\.openxmlformats-).*)$/, maxBytes: 100e6 },
};

const templates = [
  { name: "hello", language: "en_US", status: "APPROVED", components: [{ type: "BODY", text: "Hello!" }] },
  { name: "draft", language: "en_US", status: "PENDING", components: [{ type: "BODY", text: "Soon" }] },
  {
    name: "your_report",
    language: "en_US",
    status: "APPROVED",
    components: [
      { type: "HEADER", format: "DOCUMENT" },
      { type: "BODY", text: "Hello {{1}}, here is your report." },
    ],
  },
];

const readImage = (bytes) =>
  sharp(bytes)
    .metadata()
    .catch(() => ({}));

/** WhatsApp, Facebook Pages and Instagram, refusing what Meta documents that it refuses. */
export async function startFakeMeta() {
  const state = {
    messages: [],
    facebookPosts: [],
    instagramPosts: [],
    /** Recipients who have not written for 24 hours. */
    closedWindows: new Set(),
    /** How many polls find a video or container unfinished. */
    slowPolls: 0,
    instagramQuota: 50,
  };
  const nodes = new Map();
  const addNode = (node) => {
    const id = String(9000 + nodes.size);
    nodes.set(id, { ...node, polls: state.slowPolls });
    return id;
  };

  async function uploadMedia(request) {
    const form = await request.formData();
    const file = form.get("file");
    if (form.get("messaging_product") !== "whatsapp" || !file?.name) throw metaError(100, "Missing parameter");
    const bytes = Buffer.from(await file.arrayBuffer());
    const [kind, rule] = Object.entries(whatsAppMedia).find(([, { types }]) => types.test(file.type)) ?? [];
    if (!rule || form.get("type") !== file.type) throw metaError(100, `Param file has the wrong type: ${file.type}`);
    if (bytes.length > rule.maxBytes) throw metaError(131053, "File too large");
    if (kind === "image") {
      const { format, depth, channels, isPalette } = await readImage(bytes);
      const valid = `image/${format}` === file.type && depth === "uchar" && channels >= 3 && !isPalette;
      if (!valid) throw metaError(131053, "Image is invalid");
    }
    return { id: addNode({ kind, bytes, contentType: file.type }) };
  }

  function attached(kind, { id, caption, filename }) {
    const media = nodes.get(id);
    if (media?.kind !== kind) throw metaError(131053, "Media id does not match the message type");
    if (caption !== undefined && (kind === "audio" || caption.length > 1024)) throw metaError(100, "Bad caption");
    if (filename !== undefined && kind !== "document") throw metaError(100, "Unexpected key filename");
    return { bytes: media.bytes, contentType: media.contentType, caption, filename };
  }

  function filledTemplate({ name, language, components = [] }) {
    const template = templates.find((t) => t.name === name && t.language === language?.code && t.status === "APPROVED");
    if (!template) throw metaError(132001, "Template name does not exist in the translation", { status: 404 });
    const given = (type) => components.find((component) => component.type === type)?.parameters ?? [];
    const slots = template.components.at(-1).text.match(/{{\d+}}/g) ?? [];
    if (given("body").length !== slots.length) throw metaError(132000, "Number of parameters does not match");
    const [header] = given("header");
    if (header?.type.toUpperCase() !== template.components[0].format) throw metaError(132012, "Format mismatch");
    const parameters = given("body").map(({ text }) => text);
    return { template: name, parameters, ...(header && attached(header.type, header[header.type])) };
  }

  function contentOf(type, content) {
    if (type === "template") return filledTemplate(content);
    if (type !== "text") return attached(type, content);
    if (!content?.body || content.body.length > 4096) throw metaError(100, "Bad text body");
    return { text: content.body };
  }

  function sendMessage({ messaging_product, to, type, ...body }) {
    if (messaging_product !== "whatsapp" || !/^\+\d{7,15}$/.test(to)) throw metaError(100, "Invalid parameter");
    if (type !== "template" && state.closedWindows.has(to)) throw metaError(131047, "Re-engagement message");
    const id = `wamid.${crypto.randomUUID()}`;
    state.messages.push({ id, to, type, callbackData: body.biz_opaque_callback_data, ...contentOf(type, body[type]) });
    return { contacts: [{ input: to, wa_id: to.slice(1) }], messages: [{ id }] };
  }

  async function publishPhoto({ url, caption, alt_text_custom }) {
    const file = await fetchFile(url);
    if (!file) throw metaError(324, "Missing or invalid image file");
    const { format } = await readImage(file.bytes);
    if (!/^(jpeg|png|gif|tiff)$/.test(format) || file.bytes.length > 10e6) throw metaError(100, "Invalid photo");
    const id = addNode({});
    state.facebookPosts.push({ ...file, url, text: caption, altText: alt_text_custom });
    return { id, post_id: `2001_${id}` };
  }

  async function publishVideo({ file_url, description }) {
    const file = await fetchFile(file_url);
    if (!file) throw metaError(389, "Unable to fetch video file from URL");
    state.facebookPosts.push({ ...file, text: description });
    return { id: addNode({ video: isMp4(file.bytes) ? "ready" : "error" }) };
  }

  async function createContainer({ image_url, video_url, media_type, caption = "", alt_text }) {
    if (caption.length > 2200) throw metaError(36004, "Caption too long", { subcode: 2207010 });
    if (video_url && media_type !== "REELS") throw metaError(100, "Use REELS");
    const url = image_url ?? video_url;
    const file = /^[ -~]+$/.test(url) && (await fetchFile(url));
    if (!file) throw metaError(9004, "Media could not be fetched", { subcode: 2207052 });
    if (image_url) {
      const { format, autoOrient } = await readImage(file.bytes);
      if (format !== "jpeg") throw metaError(36001, "Format not supported", { subcode: 2207005 });
      if (file.bytes.length > 8 * 2 ** 20) throw metaError(36000, "Image too large", { subcode: 2207004 });
      const ratio = autoOrient.width / autoOrient.height;
      if (ratio < 0.8 || ratio > 1.91) throw metaError(36003, "Aspect ratio not supported", { subcode: 2207009 });
    }
    const container = image_url || isMp4(file.bytes) ? "FINISHED" : "ERROR";
    return { id: addNode({ container, post: { ...file, url, text: caption, altText: alt_text } }) };
  }

  function publishContainer({ creation_id }) {
    const node = nodes.get(creation_id);
    if (!node?.finishSeen) throw metaError(9007, "Media ID is not available", { subcode: 2207027 });
    if (node.container !== "FINISHED") throw metaError(100, "Container was already published");
    if (state.instagramPosts.length >= state.instagramQuota) throw metaError(9, "Limit", { subcode: 2207042 });
    node.container = "PUBLISHED";
    state.instagramPosts.push(node.post);
    return { id: addNode({ permalink: `https://www.instagram.com/p/${creation_id}/` }) };
  }

  function readNode(id) {
    const node = nodes.get(id);
    if (!node) throw metaError(100, `Object with ID '${id}' does not exist`, { subcode: 33 });
    const unfinished = node.polls-- > 0;
    if (node.video) return { id, status: { video_status: unfinished ? "processing" : node.video } };
    if (!node.container) return { id, permalink: node.permalink };
    node.finishSeen = !unfinished;
    return { id, status_code: unfinished ? "IN_PROGRESS" : node.container };
  }

  const routes = {
    "GET /1001": () => ({ verified_name: "Acme Support", display_phone_number: "+1 555 0100" }),
    "GET /1002/message_templates": () => ({ data: templates }),
    "POST /1001/messages": sendMessage,
    "GET /2001": () => ({ name: "Acme Page" }),
    "POST /2001/photos": publishPhoto,
    "POST /2001/videos": publishVideo,
    "GET /3001": () => ({ username: "acme" }),
    "GET /3001/content_publishing_limit": () => ({
      data: [{ quota_usage: state.instagramPosts.length, config: { quota_total: state.instagramQuota } }],
    }),
    "POST /3001/media": createContainer,
    "POST /3001/media_publish": publishContainer,
  };

  const service = await startFakeService(async (request, url) => {
    const token = request.headers.get("authorization")?.replace("Bearer ", "");
    // Meta does repeat a bad token in its message.
    if (token !== accessToken) throw metaError(190, `Malformed access token ${token}`, { status: 401 });
    const path = url.pathname.replace(/^\/v\d+\.0/, "");
    const line = `${request.method} ${path}`;
    if (line === "POST /1001/media") return uploadMedia(request);
    if (routes[line]) return routes[line](request.method === "POST" ? await request.json() : undefined);
    return readNode(path.slice(1));
  });
  return Object.assign(state, service, { url: `${service.url}/v26.0` });
}
