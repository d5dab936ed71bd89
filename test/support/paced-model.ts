import { json } from "node:stream/consumers";
import { startHttpServer } from "./http-server.ts";

/**
 * A Chat Completions server that streams what `answer(request)` yields, when it yields it: text, or `{ tool, input }`.
 * Unlike aimock, it lets a test hold a reply half-way for as long as it needs.
 */
export async function startPacedModel(answer) {
  const server = await startHttpServer(async (req, res) => {
    if (req.method === "GET") return res.writeHead(404).end();
    const request = await json(req);
    const send = (delta, finish_reason = null) =>
      res.write(`data: ${JSON.stringify({ id: "1", choices: [{ index: 0, delta, finish_reason }] })}\n\n`);
    res.writeHead(200, { "content-type": "text/event-stream" });
    let reason = "stop";
    for await (const piece of answer(request, res)) {
      if (!piece.tool) send({ content: piece });
      else {
        const call = { name: piece.tool, arguments: JSON.stringify(piece.input) };
        send({ tool_calls: [{ index: 0, id: `call_${request.messages.length}`, type: "function", function: call }] });
        reason = "tool_calls";
      }
    }
    send({}, reason);
    res.end("data: [DONE]\n\n");
  });
  return { ...server, env: { OPENAI_BASE_URL: `${server.url}/v1` } };
}
