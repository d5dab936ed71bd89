import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { PEERS_PYTHON, pythonCommand, startPython } from "../support/python";
import { useTestServer } from "../support/test-server";

const SCRIPT = "test/peers/mcp_server.py";

describe.skipIf(!PEERS_PYTHON)("the Python MCP SDK", () => {
  const folder = mkdtempSync(path.join(tmpdir(), "vitrine-mcp-peers-"));
  const file = path.join(folder, "servers.json");
  writeFileSync(file, JSON.stringify({ mcpServers: { stdio: pythonCommand(SCRIPT, ["stdio"]) } }));
  const server = useTestServer({ Mcp__ConfigFile: file, Mcp__PersistImageResults: "true" });
  const peers = {};

  beforeAll(async () => {
    for (const [name, endpoint] of Object.entries({ http: "/mcp", sse: "/sse" })) {
      peers[name] = await startPython(SCRIPT, [name]);
      const added = await server.admin.post("/api/admin/mcp-servers", { name, url: peers[name].url + endpoint });
      expect(added.health).toMatchObject({ ok: true });
    }
    await server.services.background.idle();
  });
  afterAll(async () => {
    rmSync(folder, { recursive: true });
    for (const peer of Object.values(peers)) await peer.stop();
  });

  test.each(["http", "sse", "stdio"])("as a server over %s, it takes and gives files", async (name) => {
    const call = (tool, input = {}) => server.admin.tool(`mcp__${name}__${tool}`, input);
    expect((await call("add", { a: 2, b: 3 })).structuredContent).toEqual({ sum: 5 });
    const { id, sha256 } = await server.admin.upload("a.bin", "some bytes");
    expect((await call("digest", { content: id })).content).toEqual([{ type: "text", text: sha256 }]);
    expect((await call("picture")).artifacts).toMatchObject([{ contentType: "image/gif" }]);
    await expect(call("broken")).rejects.toThrow("The disk is full.");
  });

  test.each(["http", "sse"])("a server over %s that dies in a call is reported at once", async (name) => {
    const call = server.admin.tool(`mcp__${name}__hang`, {}).catch((error) => error);
    await vi.waitFor(() => expect(peers[name].output()).toContain("hanging"), 30_000);
    await peers[name].stop();
    expect((await call).message).toMatch(/failed: it (closed the connection|could not be reached)/);
    await expect(server.admin.tool(`mcp__${name}__add`, { a: 1 })).rejects.toThrow("it could not be reached");
  });

  test.each(["auto", "legacy"])("as a client in %s mode, it saves, lists and reads files", async (mode) => {
    const user = await server.admin.addUser();
    const client = await startPython("test/peers/mcp_client.py", [`${server.url}/api/mcp`, mode], {
      env: { KEY: user.key },
    });
    await client.stop();
    const seen = JSON.parse(client.output());
    expect(seen).toMatchObject({ text: "a,b\n1,é\n", resources: [`artifact:${seen.id}`], isRefused: true });
    expect(seen.tools).toEqual(expect.arrayContaining(["save_artifact", "inspect_artifact", "mcp__stdio__add"]));
    expect(String(await user.download(seen.id))).toBe(seen.text);
  });
});
