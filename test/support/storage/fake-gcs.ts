import { createHash, generateKeyPairSync, randomUUID, verify } from "node:crypto";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { pageOf, replyWithBytes, startFakeServer } from "./fake-server.ts";

const email = "vitrine@made-up.invalid";
const refuse = (code, message) => [code, { error: { code, message } }];

/** Cloud Storage's JSON API and V4 links. Tokens and links are verified with the service account's public key. */
export async function startFakeGcs(bucketNames = ["vitrine-artifacts"]) {
  const { publicKey, privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  const buckets = new Map(bucketNames.map((name) => [name, new Map()]));
  const sessions = new Map();

  const describe = (name, { bytes, contentType, updated }) => ({
    name,
    contentType,
    updated,
    size: String(bytes.length),
    md5Hash: createHash("md5").update(bytes).digest("base64"),
  });

  function store(objects, name, bytes, contentType) {
    objects.set(name, { bytes, contentType, updated: new Date().toISOString() });
    return [200, describe(name, objects.get(name))];
  }

  function hasValidToken(authorization = "") {
    const [header, claims, signature = ""] = authorization.replace("Bearer ", "").split(".");
    return verify("sha256", Buffer.from(`${header}.${claims}`), publicKey, Buffer.from(signature, "base64url"));
  }

  function serveLink({ method, url, headers }) {
    const query = url.searchParams;
    if (!isSigned(method, url, publicKey)) return refuse(403, "SignatureDoesNotMatch");
    const signedAt = query.get("X-Goog-Date").replace(/(....)(..)(..)T(..)(..)/, "$1-$2-$3T$4:$5:");
    if (Date.parse(signedAt) + query.get("X-Goog-Expires") * 1000 < Date.now()) return refuse(400, "ExpiredToken");
    const [, bucket, ...name] = url.pathname.split("/");
    const object = buckets.get(bucket).get(name.join("/"));
    if (!object) return refuse(404, "NoSuchKey");
    return replyWithBytes(object.bytes, headers.range, {
      "content-type": query.get("response-content-type") ?? object.contentType,
      "content-disposition": query.get("response-content-disposition") ?? "inline",
    });
  }

  function receiveChunk(session, { headers, body }) {
    const received = () => (session.bytes.length ? { range: `bytes=0-${session.bytes.length - 1}` } : {});
    if (headers["content-range"] === "bytes */*") return [308, "", received()];
    if (server.state.failNextChunks-- > 0) return refuse(503, "Try again");
    const [, start, total] = /^bytes (\d+)-\d+\/(\d+|\*)$/.exec(headers["content-range"]) ?? [];
    if (Number(start) !== session.bytes.length) return refuse(400, "The chunk does not follow the last");
    if (total === "*" && body.length % (256 * 1024)) return refuse(400, "A chunk is a multiple of 256 KiB");
    session.bytes = Buffer.concat([session.bytes, body]);
    if (total === "*") return [308, "", received()];
    if (Number(total) !== session.bytes.length) return refuse(400, "The total is wrong");
    return store(session.objects, session.name, session.bytes, session.contentType);
  }

  function startUpload(objects, { url, headers, body }) {
    const name = url.searchParams.get("name");
    if (url.searchParams.get("uploadType") === "resumable") {
      const id = randomUUID();
      sessions.set(id, { objects, name, bytes: Buffer.alloc(0), contentType: headers["x-upload-content-type"] });
      return [200, "", { location: `${url.origin}${url.pathname}?uploadType=resumable&upload_id=${id}` }];
    }
    const boundary = /boundary="?([^"]+)/.exec(headers["content-type"])[1];
    const media = body.toString("latin1").split(`--${boundary}`)[2];
    const bytes = Buffer.from(media.slice(media.indexOf("\r\n\r\n") + 4, -2), "latin1");
    return store(objects, name, bytes, /Content-Type: (.*)/.exec(media)[1]);
  }

  const server = await startFakeServer((request) => {
    const { method, url, headers } = request;
    const query = url.searchParams;
    const [, upload, bucket, encodedName] =
      /^(\/upload)?\/storage\/v1\/b\/([^/]+)\/o(?:\/(.+))?$/.exec(url.pathname) ?? [];
    if (!bucket) return serveLink(request);
    if (query.has("upload_id")) return receiveChunk(sessions.get(query.get("upload_id")), request);
    if (!hasValidToken(headers.authorization)) return refuse(401, "Invalid Credentials");
    const objects = buckets.get(bucket);
    if (!objects) return refuse(404, "The specified bucket does not exist.");
    if (upload) return startUpload(objects, request);
    if (!encodedName) {
      const { keys, next } = pageOf(objects.keys(), query.get("prefix"), query.get("pageToken"));
      return [200, { items: keys.map((key) => describe(key, objects.get(key))), nextPageToken: next }];
    }
    const name = decodeURIComponent(encodedName);
    const object = objects.get(name);
    if (!object) return refuse(404, `No such object: ${bucket}/${name}`);
    if (method === "DELETE") return objects.delete(name) && [204];
    if (query.get("alt") !== "media") return [200, describe(name, object)];
    return replyWithBytes(object.bytes, headers.range, { "content-type": object.contentType });
  });

  const folder = await mkdtemp(path.join(tmpdir(), "vitrine-gcs-"));
  async function writeKeyFile(key) {
    const file = path.join(folder, `${randomUUID()}.json`);
    const private_key = key.export({ type: "pkcs8", format: "pem" });
    await writeFile(file, JSON.stringify({ type: "service_account", client_email: email, private_key }));
    return file;
  }
  const env = {
    Artifacts__StorageProvider: "Gcs",
    STORAGE_EMULATOR_HOST: server.origin,
    GOOGLE_APPLICATION_CREDENTIALS: await writeKeyFile(privateKey),
  };
  const stop = () => Promise.all([server.stop(), rm(folder, { recursive: true })]);
  return { env, buckets, sessions, state: server.state, writeKeyFile, stop };
}

function isSigned(method, url, publicKey) {
  const query = url.searchParams;
  if (query.get("X-Goog-Algorithm") !== "GOOG4-RSA-SHA256") return false;
  const encode = (text) =>
    encodeURIComponent(text).replace(/[!'()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`);
  const pairs = [...query].filter(([name]) => name !== "X-Goog-Signature").map((pair) => pair.map(encode).join("="));
  const canonical = [
    method,
    url.pathname,
    pairs.sort().join("&"),
    `host:${url.hostname}\n`,
    "host",
    "UNSIGNED-PAYLOAD",
  ];
  const scope = query.get("X-Goog-Credential").replace(`${email}/`, "");
  const hash = createHash("sha256").update(canonical.join("\n")).digest("hex");
  const signed = ["GOOG4-RSA-SHA256", query.get("X-Goog-Date"), scope, hash].join("\n");
  return verify("sha256", Buffer.from(signed), publicKey, Buffer.from(query.get("X-Goog-Signature"), "hex"));
}
