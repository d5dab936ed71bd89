import { Upload } from "tus-js-client";

const version = { "Tus-Resumable": "1.0.0" };
const encode = (labels) =>
  Object.entries(labels)
    .map(([key, value]) => `${key} ${Buffer.from(value).toString("base64")}`)
    .join(",");

/** The protocol's requests, one at a time. An upload is named by its path, so that any server can be asked. */
export function tusRequests(client) {
  const create = (length, labels = { filename: "data.bin" }, { headers, ...init } = {}) =>
    client.request("/api/uploads", {
      method: "POST",
      headers: { ...version, "Upload-Length": String(length), "Upload-Metadata": encode(labels), ...headers },
      ...init,
    });
  const head = (upload) => client.request(upload, { method: "HEAD", headers: version });
  return {
    create,
    head,
    start: async (length, labels) => new URL((await create(length, labels)).headers.get("location")).pathname,
    offset: async (upload) => Number((await head(upload)).headers.get("upload-offset")),
    cancel: (upload) => client.request(upload, { method: "DELETE", headers: version }),
    send: (upload, offset, body, { headers, ...init } = {}) =>
      client.request(upload, {
        method: "PATCH",
        body,
        headers: {
          ...version,
          "Content-Type": "application/offset+octet-stream",
          "Upload-Offset": String(offset),
          ...headers,
        },
        ...init,
      }),
  };
}

/** Uploads with the reference client, and gives the artifact's id. */
export function uploadWithTus(url, key, bytes, options = {}) {
  return new Promise((resolve, onError) => {
    new Upload(bytes, {
      endpoint: `${url}/api/uploads`,
      headers: { Authorization: `Bearer ${key}` },
      metadata: { filename: "data.bin" },
      onSuccess: ({ lastResponse }) => resolve(lastResponse.getHeader("Artifact-Id")),
      onError,
      ...options,
    }).start();
  });
}
