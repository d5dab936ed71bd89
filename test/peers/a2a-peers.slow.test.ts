import { randomBytes, randomUUID } from "node:crypto";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { callAgent } from "../support/call-agent";
import { OLD_A2A_PYTHON, PEERS_PYTHON, startPython } from "../support/python";
import { useTestServer } from "../support/test-server";

const server = useTestServer();

function usePeer(...start) {
  const peer = { name: `peer${randomUUID().slice(0, 8)}` };
  beforeAll(async () => {
    Object.assign(peer, await startPython(...start));
    const added = await server.admin.post("/api/admin/agents", { name: peer.name, url: peer.url });
    expect(added.health).toMatchObject({ ok: true });
    peer.card = added.card;
  });
  afterAll(() => peer.stop?.());

  peer.chat = async () => {
    const { id } = await server.admin.post("/api/conversations");
    const last = async () => (await server.admin.get(`/api/conversations/${id}/messages`)).messages.at(-1);
    return { id, last, say: (text, more) => server.admin.say(id, `@${peer.name} ${text}`, more) };
  };
  return peer;
}

const trailOf = ({ parts }) => parts.flatMap((part) => (part.type === "data-progress" ? part.data.message : []));
const namesOf = ({ artifacts }) => artifacts.map(({ fileName }) => fileName);

describe.skipIf(!PEERS_PYTHON).each(["streaming", "polled"])("a Google ADK agent, %s", (mode) => {
  const peer = usePeer("test/peers/adk_agent.py", [mode]);

  test("its answer is the reply, its tool calls are the trail, and nothing becomes a file", async () => {
    const chat = await peer.chat();
    const attached = await server.admin.upload("notes.txt", "notes");
    for (const artifactIds of [[attached.id], []]) {
      const reply = await chat.say("When does S355 yield?", { artifactIds });
      expect(reply).toMatchObject({ text: "S355 yields at 355 MPa.", artifacts: [] });
      expect(trailOf(await chat.last())).toEqual(["Let me look.", 'Calling yield_strength with {"grade":"S355"}']);
    }
    expect((await server.admin.get(`/api/conversations/${chat.id}/artifacts`)).artifacts).toHaveLength(1);
  });

  test("a file that it makes arrives once", async () => {
    const reply = await (await peer.chat()).say("A table of S355, please?");
    expect([reply.text, namesOf(reply)]).toEqual(["S355 yields at 355 MPa.", ["grades.csv"]]);
    expect(String(await server.admin.download(reply.artifacts[0].id))).toBe("grade,mpa\nS355,355\n");
  });

  test("its model's failure is the reply's error", async () => {
    await expect((await peer.chat()).say("Are you broken?")).rejects.toThrow(
      `@${peer.name} failed: Agent execution failed`,
    );
  });
});

describe.each([
  ["1.0", "JSONRPC", PEERS_PYTHON],
  ["1.0", "HTTP+JSON", PEERS_PYTHON],
  ["0.3", "JSONRPC", OLD_A2A_PYTHON],
])("an agent on Python's a2a-sdk, protocol %s over %s", (version, binding, python) => {
  describe.skipIf(!python)("in a chat", () => {
    const peer = usePeer("test/peers/a2a_sdk_agent.py", [], { python, env: { BINDING: binding } });

    test("it reads a file by its link, and returns data and chunked bytes", async () => {
      expect(peer.card.protocolVersion).toContain(version);
      const { id, sha256 } = await server.admin.upload("noise.bin", randomBytes(200_000));
      const chat = await peer.chat();
      const reply = await chat.say("copy", { artifactIds: [id] });
      expect(reply).toMatchObject({ text: "Done.", artifacts: [{ kind: "data" }, { fileName: "copy.bin", sha256 }] });
      expect(trailOf(await chat.last())).toEqual(["Started"]);
    });

    test("its question is answered by the next message", async () => {
      const chat = await peer.chat();
      expect((await chat.say("ask")).text).toBe("Which grade?");
      const { artifacts } = await server.admin.say(chat.id, "S355");
      expect(JSON.parse(await server.admin.download(artifacts[0].id))).toEqual({ said: "S355" });
    });

    test("when it goes silent, its task is cancelled, and what it had delivered stays", async () => {
      const { outcome, parts } = callAgent(peer, { text: "hang", silenceMs: 2000 });
      await expect(outcome).rejects.toThrow("it gave no news for 2 seconds");
      expect(parts.map(({ name }) => name)).toEqual(["said.json"]);
      await vi.waitFor(() => expect(peer.output()).toContain("cancelled"), 30_000);
    });

    test("when it dies, the error says so, and what it had delivered stays", async () => {
      const onProgress = (line) => void (line === "Hanging" && peer.stop());
      const { outcome, parts } = callAgent(peer, { text: "hang", onProgress });
      await expect(outcome).rejects.toThrow("it could not be reached");
      expect(parts.map(({ name }) => name)).toEqual(["said.json"]);
    });
  });
});
