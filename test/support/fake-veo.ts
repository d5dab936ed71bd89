import { json } from "node:stream/consumers";
import { startHttpServer } from "./http-server.ts";

const KEY = "made-up-google-key";

/**
 * Google's long-running video operations. Unlike aimock's, a video renders until the test ends it, is served, and
 * can be filtered. `starts` holds what was asked for; each status in `outages` answers one look or download.
 */
export async function startFakeVeo() {
  const starts = [];
  const outages = { look: [], download: [] };
  const server = await startHttpServer(async (req, res) => {
    const url = new URL(req.url, server.url);
    const send = (status, body) =>
      res.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
    const fail = (code, message) => send(code, { error: { code, message, status: "FAILED" } });
    if ((req.headers["x-goog-api-key"] ?? url.searchParams.get("key")) !== KEY) return fail(403, "API key not valid.");
    if (url.pathname.endsWith(":predictLongRunning")) {
      const asked = await json(req);
      if (asked.parameters.durationSeconds > 8)
        return fail(400, "The number value for `durationSeconds` is out of bound.");
      return send(200, { name: `operations/${starts.push({ ...asked, looks: 0 }) - 1}` });
    }
    const [, kind, index] = url.pathname.split("/");
    const outage = outages[kind === "files" ? "download" : "look"].shift();
    if (outage) return fail(outage, "The service is currently unavailable.");
    const start = starts[index];
    if (kind === "files") return res.end(start.video);
    start.looks++;
    const generatedSamples = [{ video: { uri: `${server.url}/files/${index}?alt=media` } }];
    const end = start.video ? { response: { generateVideoResponse: { generatedSamples } } } : start.end;
    send(200, { name: `operations/${index}`, ...(end && { done: true, ...end }) });
  });
  const model = {
    provider: "google",
    model: "veo-3.1-generate",
    label: "Veo",
    baseUrl: server.url,
    apiKey: KEY,
    capabilities: ["video_generation"],
  };
  return { ...server, starts, outages, model };
}
