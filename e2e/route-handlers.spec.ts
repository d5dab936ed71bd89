import { expect, test } from "./support/index.ts";

/** Next names its router's headers in the `Vary` of whatever a route handler answers. */
const cameThroughNext = (response) => (response.headers.get("vary") ?? "").includes("next-router-state-tree");

test("production serves JSON by the handlers under app/api, and bytes ahead of Next", async ({ user }) => {
  const file = await user.upload("parts.csv", "part,mass\nbolt,2\n");
  const { id } = await user.post("/api/conversations", {});
  const answers = [
    ["GET", "/api/me/", 200, true],
    ["HEAD", "/api/artifacts?limit=1", 200, true],
    ["GET", `/api/artifacts/${file.id}/views/table`, 200, true],
    ["GET", `/api/artifacts/${id}/metadata`, 404, true],
    ["POST", "/api/tools/inspect_artifact", 200, true, JSON.stringify({ artifactId: file.id })],
    ["POST", "/api/projects", 400, true, "{"],
    ["POST", "/api/projects", 413, true, " ".repeat(17 * 2 ** 20)],
    ["POST", `/api/conversations/${id}/stop`, 204, true],
    ["GET", `/api/conversations/${id}/stream`, 204, false],
    ["GET", `/api/artifacts/${file.id}`, 200, false],
    ["POST", "/api/artifacts?fileName=a.txt", 201, false, "a"],
    ["PUT", "/api/me", 405, false],
    ["GET", "/api/nothing", 404, false],
  ];
  for (const [method, path, status, throughNext, body] of answers) {
    const response = await user.request(path, { method, body, redirect: "manual" });
    expect([method, path, response.status, cameThroughNext(response)]).toEqual([method, path, status, throughNext]);
    expect(response.headers.get("x-request-id")).toBeTruthy();
    const text = await response.text();
    if (status >= 400 && throughNext)
      expect(response.headers.get("content-length")).toBe(String(Buffer.byteLength(text)));
    if (status >= 400) expect(JSON.parse(text).error.message).toBeTruthy();
  }
});
