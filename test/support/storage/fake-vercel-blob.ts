import { createHmac, randomUUID } from "node:crypto";
import { pageOf, replyWithBytes, startFakeServer } from "./fake-server.ts";

const token = "vercel_blob_rw_madeupstore_madeupsecret";
const refuse = (status, code, message = code) => [status, { error: { code, message } }];
const hmac = (key, text) => createHmac("sha256", key).update(text).digest("base64url");

/** A private Vercel Blob store. The SDK finds it through `VERCEL_BLOB_API_URL` in the process's environment. */
export async function startFakeVercelBlob() {
  const objects = new Map();
  const uploads = new Map();

  const describe = (pathname) => ({
    pathname,
    url: `${server.origin}/${pathname}`,
    size: objects.get(pathname).bytes.length,
    uploadedAt: objects.get(pathname).uploadedAt,
  });

  function store(pathname, bytes, headers) {
    if (headers["x-vercel-blob-access"] !== "private") return refuse(400, "bad_request", "The store is private");
    if (objects.has(pathname) && headers["x-allow-overwrite"] !== "1") return refuse(400, "bad_request", "It exists");
    objects.set(pathname, { bytes, contentType: headers["x-content-type"], uploadedAt: new Date().toISOString() });
    return [200, describe(pathname)];
  }

  function multipart(pathname, { headers, body }) {
    const uploadId = headers["x-mpu-upload-id"] ?? randomUUID();
    if (headers["x-mpu-action"] === "create")
      return uploads.set(uploadId, new Map()) && [200, { uploadId, key: pathname }];
    if (headers["x-mpu-action"] === "upload") {
      const etag = randomUUID();
      uploads.get(uploadId).set(`${headers["x-mpu-part-number"]} ${etag}`, body);
      return [200, { etag }];
    }
    const parts = JSON.parse(body).map(({ partNumber, etag }) => uploads.get(uploadId).get(`${partNumber} ${etag}`));
    if (parts.slice(0, -1).some((part) => part.length < 5 * 1024 * 1024))
      return refuse(400, "bad_request", "Small part");
    return store(pathname, Buffer.concat(parts), headers);
  }

  function isPresigned(pathname, query) {
    const delegation = query.get("vercel-blob-delegation");
    if (!delegation) return false;
    const scope = JSON.parse(Buffer.from(delegation.split(".")[0], "base64url"));
    const signature = hmac(hmac(token, delegation), `operation=get\npathname=${pathname}`);
    return (
      scope.pathname === pathname && scope.validUntil > Date.now() && query.get("vercel-blob-signature") === signature
    );
  }

  function download({ url, headers }) {
    const pathname = url.pathname.slice(1);
    if (headers.authorization !== `Bearer ${token}` && !isPresigned(pathname, url.searchParams)) return [403];
    const object = objects.get(pathname);
    if (!object) return [404];
    return replyWithBytes(object.bytes, server.state.ignoresRanges ? undefined : headers.range, {
      "content-type": object.contentType,
      "content-disposition": url.searchParams.has("download") ? "attachment" : "inline",
    });
  }

  const server = await startFakeServer((request) => {
    const { method, url, headers, body } = request;
    const query = url.searchParams;
    if (!url.pathname.startsWith("/api/blob")) return download(request);
    if (headers.authorization !== `Bearer ${token}`) return refuse(403, "forbidden");
    if (method === "PUT") return store(query.get("pathname"), body, headers);
    if (url.pathname.endsWith("/mpu")) return multipart(query.get("pathname"), request);
    if (url.pathname.endsWith("/delete")) {
      for (const pathname of JSON.parse(body).urls) objects.delete(pathname);
      return [200, {}];
    }
    if (url.pathname.endsWith("/signed-token")) {
      const scope = { storeId: "madeupstore", ...JSON.parse(body) };
      const delegationToken = `${Buffer.from(JSON.stringify(scope)).toString("base64url")}.signature`;
      return [200, { delegationToken, clientSigningToken: hmac(token, delegationToken), validUntil: scope.validUntil }];
    }
    if (query.has("url"))
      return objects.has(query.get("url")) ? [200, describe(query.get("url"))] : refuse(404, "not_found");
    const { keys, next } = pageOf(objects.keys(), query.get("prefix"), query.get("cursor"));
    return [200, { blobs: keys.map(describe), cursor: next, hasMore: next !== undefined }];
  });

  const env = {
    Artifacts__StorageProvider: "VercelBlob",
    BLOB_READ_WRITE_TOKEN: token,
    VERCEL_BLOB_API_URL: `${server.origin}/api/blob`,
    VERCEL_BLOB_RETRIES: "0",
  };
  return { ...server, env };
}
