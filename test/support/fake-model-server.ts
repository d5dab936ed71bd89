import { json } from "node:stream/consumers";
import { startHttpServer } from "./http-server.ts";

export const callOf = (name, input, id = "call_0") => ({
  tool_calls: [{ index: 0, id, type: "function", function: { name, arguments: JSON.stringify(input) } }],
});

/**
 * A Chat Completions server whose every byte a test decides. `answer(body, response, path)` gives a list of deltas
 * (a string is content), or `{ status, error }`, or nothing if it has dealt with the response. `pages` answers other
 * paths with JSON. `requests` holds the bodies.
 */
export async function startFakeModelServer(pages = {}) {
  const fake = { requests: [], pages, answer: () => ["OK."] };
  const server = await startHttpServer(async (req, res) => {
    const { pathname } = new URL(req.url, server.url);
    const send = (status, body) =>
      res.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
    if (pathname in fake.pages) return send(200, fake.pages[pathname]);
    if (req.method === "GET") return send(404, {});
    const body = await json(req);
    fake.requests.push(body);
    const answer = await fake.answer(body, res, pathname);
    if (!answer) return;
    if (answer.status) return send(answer.status, { error: answer.error });
    const deltas = answer.map((delta) => (typeof delta === "string" ? { content: delta } : delta));
    const finish_reason = deltas.some((delta) => delta.tool_calls) ? "tool_calls" : "stop";
    const chunks = [
      ...deltas.map((delta) => ({ choices: [{ index: 0, delta }] })),
      { choices: [{ index: 0, delta: {}, finish_reason }], usage: { prompt_tokens: 120, completion_tokens: 5 } },
    ];
    res.writeHead(200, { "content-type": "text/event-stream" });
    res.end(`${chunks.map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`).join("")}data: [DONE]\n\n`);
  });
  return Object.assign(fake, server);
}
