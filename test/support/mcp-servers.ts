import { spawn } from "node:child_process";
import { hash } from "node:crypto";
import path from "node:path";
import { createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import { toNodeHandler } from "srvx/node";
import { z } from "zod";
import { startHttpServer } from "./http-server";

export const everythingBin = path.resolve(
  import.meta.dirname,
  "../../node_modules/@modelcontextprotocol/server-everything/dist/index.js",
);

/** The protocol's reference server, over Streamable HTTP. */
export async function startEverything() {
  const probe = await startHttpServer(() => {});
  await probe.close();
  const env = { PORT: new URL(probe.url).port };
  const child = spawn(process.execPath, [everythingBin, "streamableHttp"], {
    env,
    stdio: ["ignore", "ignore", "pipe"],
  });
  await new Promise((resolve, reject) => {
    child.stderr.on("data", (line) => /listening/i.test(line) && resolve());
    child.on("exit", () => reject(new Error("The reference server ended")));
  });
  return { url: `${probe.url}/mcp`, close: () => child.kill() };
}

/** A server whose tools take files, and whose `picture` tool hides `picture` in JSON. It wants the header X-Key. */
export async function startFileTools({ picture = Buffer.alloc(0) } = {}) {
  const calls = [];
  const say = (text) => ({ content: [{ type: "text", text }] });
  const mcp = createMcpHandler(() => {
    const server = new McpServer({ name: "files", version: "1" });
    const add = (name, shape, run) =>
      server.registerTool(name, { inputSchema: z.object(shape) }, (input) => {
        calls.push(name);
        return run(input);
      });
    add("hash_url", { source: z.url() }, async ({ source }) =>
      say(hash("sha256", await (await fetch(source)).bytes())),
    );
    add("hash_base64", { files: z.array(z.object({ content: z.base64() })) }, ({ files }) =>
      say(hash("sha256", Buffer.from(files[0].content, "base64"))),
    );
    add("picture", {}, () => say(JSON.stringify({ result: { pages: [{ image: picture.toString("base64") }] } })));
    add("sound.beep", {}, () => ({ content: [{ type: "audio", mimeType: "audio/wav", data: "UklGRg==" }] }));
    add("broken", {}, () => ({ ...say("The disk is full."), isError: true }));
    return server;
  });
  const allow = (request) =>
    request.headers.get("x-key") === "made-up" ? mcp.fetch(request) : new Response(null, { status: 401 });
  return { ...(await startHttpServer(toNodeHandler(allow))), headers: { "X-Key": "made-up" }, calls };
}
