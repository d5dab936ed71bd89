import { existsSync } from "node:fs";
import { readFile, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { runVitrine, spawnServer } from "@/test/support/spawn-server";
import { testEnvironment } from "@/test/support/test-environment";

it("without its secrets.json a data folder is refused unchanged, and can be recovered", {
  timeout: 240_000,
}, async () => {
  const env = await testEnvironment({}, { embedded: true });
  const inFolder = (...names) => path.join(env.VITRINE_DATA_DIR, ...names);
  const file = inFolder("secrets.json");
  const readSecrets = async () => JSON.parse(await readFile(file, "utf8"));
  let server = await spawnServer(env);
  onTestFinished(() => server.stop().then(() => rm(env.VITRINE_DATA_DIR, { recursive: true })));
  const { id } = await server.admin.upload("a.png", "kept");
  expect((await runVitrine(["backup", inFolder("backup")], env)).code).toBe(0);
  const original = await readSecrets();
  expect(await runVitrine(["recover-secrets"], env)).toMatchObject({
    code: 1,
    output: expect.stringContaining("Stop Vitrine"),
  });
  expect(await readSecrets()).toEqual(original);
  await server.stop();

  async function expectRefusal(args, reason) {
    const { code, output } = await runVitrine(args, env);
    expect([code, output]).toEqual([1, expect.stringMatching(new RegExp(`^.*${reason}.*recover-secrets.*\\n$`))]);
    expect(existsSync(inFolder("postgres", "data", "postmaster.pid"))).toBe(false);
  }
  await writeFile(file, JSON.stringify({ ...original, databasePassword: "another" }));
  await expectRefusal(["start", "--api-only"], "refuses the password");
  await writeFile(file, "");
  await expectRefusal(["start", "--api-only"], "is damaged");
  await rm(file);
  await expectRefusal(["start", "--api-only"], "is missing");
  await expectRefusal(["backup", inFolder("second")], "is missing");
  expect(existsSync(file)).toBe(false);

  expect((await runVitrine(["recover-secrets"], env)).output).toContain("must be entered again");
  expect((await runVitrine(["recover-secrets", inFolder("backup")], env)).code).toBe(0);
  expect(await readSecrets()).toEqual({ ...original, databasePassword: expect.any(String) });
  server = await spawnServer(env);
  expect(String(await server.admin.download(id))).toBe("kept");
});
