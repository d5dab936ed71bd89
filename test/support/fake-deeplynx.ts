import { json } from "node:stream/consumers";
import { startHttpServer } from "./http-server";

/** DeepLynx Nexus, with `files` as the items of organization 1, project 2. Item 500 fails as Nexus does. */
export async function startFakeDeepLynx(files) {
  const credentials = { apiKey: "made-up-key", apiSecret: "made-up-secret" };
  const server = await startHttpServer(async (request, response) => {
    if (request.method === "POST" && request.url === "/api/v1/oauth/tokens") {
      const { apiKey, apiSecret } = await json(request);
      if (apiKey === credentials.apiKey && apiSecret === credentials.apiSecret) return response.end('"a.jwt.token"');
      return response.writeHead(401).end('{"message":"Invalid credentials"}');
    }
    if (request.headers.authorization !== "Bearer a.jwt.token") return response.writeHead(401).end();
    const item = /^\/api\/v1\/organizations\/1\/projects\/2\/files\/(\d+)$/.exec(request.url)?.[1];
    if (item === "500") return response.writeHead(500).end("System.Exception: Host=db;Password=hunter2");
    return item in files ? response.end(files[item]) : response.writeHead(404).end();
  });
  return { ...server, settings: { baseUrl: `${server.url}/api/v1`, ...credentials } };
}
