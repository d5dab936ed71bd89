import { expect, it } from "vitest";
import { apiClient } from "@/test/support/api-client";
import { beginChat } from "@/test/support/chat";
import { useTestServer } from "@/test/support/test-server";

const Metrics__Key = "a-scraper-key-0123456789";
const server = useTestServer({ Metrics__Key });

it("opens to the scraper's key and to an admin, and that key opens nothing else", async () => {
  const scraper = apiClient(server.url, Metrics__Key);
  const callers = [scraper, server.admin, await server.admin.addUser(), server.anonymous];
  const responses = await Promise.all(callers.map((caller) => caller.request("/api/metrics")));
  expect(responses.map(({ status }) => status)).toEqual([200, 200, 403, 401]);
  expect((await scraper.request("/api/me")).status).toBe(401);
});

it("counts requests by their pattern, tool calls and replies", async () => {
  const chat = await beginChat(server.admin);
  const { artifacts } = await chat.say("", {
    tool: { name: "create_artifact", input: { fileName: "a.md", text: "A" } },
  });
  await server.admin.download(artifacts[0].id);
  const text = await (await server.admin.request("/api/metrics")).text();
  expect(text.split("\n")).toEqual(
    expect.arrayContaining([
      'vitrine_request_seconds_count{method="GET",route="/api/artifacts/{id}",status="200"} 1',
      'vitrine_tool_seconds_count{tool="create_artifact",outcome="done"} 1',
      'vitrine_replies_total{status="complete"} 1',
      "vitrine_replies_under_way 0",
      expect.stringMatching(/^vitrine_queued_jobs\{queue="sweep"\} \d/),
      expect.stringMatching(/^process_resident_memory_bytes \d/),
    ]),
  );
  expect(text).not.toContain(artifacts[0].id);
});
