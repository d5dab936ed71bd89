import { existsSync, readFileSync } from "node:fs";
import { rm, stat } from "node:fs/promises";
import path from "node:path";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { beginChat } from "@/test/support/chat";
import { startHttpServer } from "@/test/support/http-server";
import { runVitrine, spawnServer } from "@/test/support/spawn-server";
import { testEnvironment } from "@/test/support/test-environment";
import manifest from "../../package.json";

describe("on the embedded PostgreSQL", () => {
  let env;
  let server;
  let file;
  let chat;
  const lockFile = () => path.join(env.VITRINE_DATA_DIR, "postgres/data/postmaster.pid");
  const postgresPid = () => Number.parseInt(readFileSync(lockFile(), "utf8"), 10);

  async function expectIntact() {
    expect(await (await fetch(server.url + file.publicUrl.replace(/^.*?\/api/, "/api"))).text()).toBe("kept");
    expect((await server.admin.get(`${chat.base}/messages`)).messages).toHaveLength(2);
  }

  beforeAll(async () => {
    env = await testEnvironment({ LOG_LEVEL: "debug" }, { embedded: true });
    server = await spawnServer(env);
    file = await server.admin.upload("kept.txt", "kept");
    chat = await beginChat(server.admin);
    await chat.say("", { tool: { name: "generate_zip", input: { artifactIds: [file.id] } } });
  });
  afterAll(async () => {
    await server?.stop();
    await rm(env.VITRINE_DATA_DIR, { recursive: true, force: true });
  });

  it("keeps its generated secrets to its owner, and out of the log", async () => {
    const secretsFile = path.join(env.VITRINE_DATA_DIR, "secrets.json");
    expect((await stat(secretsFile)).mode & 0o777).toBe(0o600);
    const token = new URL(file.publicUrl).searchParams.get("token");
    await fetch(file.publicUrl);
    await fetch(`${server.url}/api/files/${token}/kept.txt`, { headers: { "x-request-id": "from-the-proxy" } });
    await vi.waitFor(() => expect(server.output()).toContain("from-the-proxy"), 15_000);
    const line = server
      .output()
      .split("\n")
      .find((text) => text.includes("from-the-proxy"));
    expect(JSON.parse(line)).toMatchObject({
      requestId: "from-the-proxy",
      route: "/api/files/{token}/{fileName}",
      status: 200,
    });
    const generated = Object.values(JSON.parse(readFileSync(secretsFile, "utf8"))).flat();
    for (const secret of [token, env.Bootstrap__ApiKey, env.Bootstrap__AdminPassword, ...generated])
      expect(server.output()).not.toContain(secret);
  });

  it("refuses a second server on the folder, and the first goes on", async () => {
    expect(await runVitrine(["--api-only"], env)).toEqual({
      code: 1,
      output: expect.stringContaining("Another Vitrine is running"),
    });
    await expectIntact();
  });

  it("recovers when PostgreSQL goes down under it", async () => {
    process.kill(postgresPid(), "SIGQUIT");
    await vi.waitFor(async () => expect((await server.admin.request("/api/health")).status).toBe(503), {
      timeout: 15_000,
      interval: 5,
    });
    expect((await server.admin.request("/api/health/live")).status).toBe(200);
    await vi.waitFor(expectIntact, { timeout: 90_000, interval: 250 });
    expect((await server.admin.upload("after.txt", "after")).sizeBytes).toBe(5);
  });

  it("starts again after kill -9", async () => {
    await server.stop("SIGKILL");
    server = await spawnServer(env);
    await expectIntact();
  });

  it("stops PostgreSQL with itself, and has everything at the next start", async () => {
    expect(await server.stop()).toBe(0);
    expect(existsSync(lockFile())).toBe(false);
    server = await spawnServer(env);
    await expectIntact();
  });
});

describe("a start is refused", () => {
  async function refusal(overrides) {
    const env = await testEnvironment(overrides);
    const { code, output } = await runVitrine(["--api-only"], env);
    await rm(env.VITRINE_DATA_DIR, { recursive: true });
    expect(code).toBe(1);
    expect(output).not.toMatch(/^\s+at /m);
    return output;
  }

  it("with DATABASE_URL and no signing key", async () => {
    expect(await refusal({ Artifacts__SigningKey: "" })).toContain(
      "Artifacts__SigningKey: must be set when DATABASE_URL is",
    );
  });

  it("on a port that is taken, or with a database that is not there", async () => {
    const other = await startHttpServer();
    expect(await refusal({ PORT: new URL(other.url).port })).toContain("another program is using it");
    await other.close();
    const output = await refusal({ DATABASE_URL: `postgres://vitrine:hidden@${other.host}/vitrine` });
    expect(output).toMatch(/ECONNREFUSED.*DATABASE_URL/);
    expect(output).not.toContain("hidden");
  });
});

it("prints its version and its commands, and refuses an unknown one", async () => {
  expect(await runVitrine(["--version"])).toEqual({ code: 0, output: `${manifest.version}\n` });
  expect(await runVitrine(["--help"])).toEqual({ code: 0, output: expect.stringContaining("vitrine start") });
  expect(await runVitrine(["strat"])).toEqual({ code: 1, output: expect.stringContaining('no command "strat"') });
});
