import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { chromium, expect } from "@playwright/test";
import sharp from "sharp";
import { launchOptions } from "../../e2e/support/chromium.ts";
import { startScriptedModel } from "../../e2e/support/scripted-model.ts";
import { PASSWORD, signIn } from "../support/api-client.ts";
import { pdfText, scriptSamples, zipNames } from "../support/documents.ts";
import { makeIfc } from "../support/make-ifc.ts";

const email = "admin@example.test";

/** `npx vitrine` in `folder`, in a process group of its own. With `first`, it also makes the admin by the printed link. */
async function start(folder, env, { first = false } = {}) {
  const child = spawn("npx", ["--no", "vitrine"], {
    cwd: folder,
    env,
    detached: true,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const closed = once(child, "close");
  const stop = async () => {
    process.kill(-child.pid, "SIGTERM");
    await closed;
  };
  for await (const line of createInterface(child.stdout)) {
    const link = URL.parse((first ? /http\S+token=\S+/ : /(?<=ready at )\S+/).exec(line)?.[0] ?? "");
    if (!link) continue;
    child.stdout.resume();
    const body = JSON.stringify({ token: link.searchParams.get("token"), email, password: PASSWORD });
    if (first) await fetch(`${link.origin}/api/setup`, { method: "POST", body });
    return { url: link.origin, admin: await signIn(link.origin, email), [Symbol.asyncDispose]: stop };
  }
  throw new Error("npx vitrine ended before it was ready");
}

/** Opens each page, and waits for what only its scripts, workers and WASM can draw. */
async function expectDrawn({ url, admin }, pages) {
  await using browser = await chromium.launch(launchOptions());
  const page = await browser.newPage();
  const cookies = admin.cookie.split("; ").map((pair) => pair.split("="));
  await page.context().addCookies(cookies.map(([name, value]) => ({ name, value, url })));
  const failures = [];
  page.on("pageerror", (error) => failures.push(error.message));
  page.on("response", (response) => response.status() >= 400 && failures.push(response.url()));
  for (const [address, text] of pages) {
    await page.goto(url + address);
    await expect(page.getByText(text).first()).toBeVisible({ timeout: 90_000 });
  }
  assert.deepEqual(failures, []);
}

export async function doMainJob(folder, userEnv) {
  await using cleanUp = new AsyncDisposableStack();
  const model = cleanUp.adopt(await startScriptedModel(), ({ mock }) => mock.stop());
  const { agent } = await import(pathToFileURL(path.join(folder, "agent.ts")).href);
  const counter = cleanUp.adopt(await agent.listen(), (served) => served.close());
  const env = { ...userEnv, ...model.env, PORT: "0", LOG_LEVEL: "error" };
  const save = (name, bytes) => {
    writeFileSync(path.join(folder, name), bytes);
    return path.join(folder, name);
  };

  let zip;
  {
    await using server = await start(folder, env, { first: true });
    const { admin } = server;
    const { id } = await admin.post("/api/conversations");
    const building = await admin.upload("block.ifc", makeIfc());
    const mesh = await admin.upload(
      "cubes.exo",
      readFileSync(path.join(import.meta.dirname, "../fixtures/meshes/cubes-netcdf4.exo")),
    );
    assert.equal((await admin.tool("inspect_artifact", { artifactId: building.id })).storeys.length, 2);
    assert.equal((await admin.tool("inspect_artifact", { artifactId: mesh.id })).format, "exodus");

    model.draws(
      await sharp({ create: { width: 8, height: 8, channels: 3, background: "teal" } })
        .png()
        .toBuffer(),
    );
    const madeIn = ({ messages }) =>
      messages.filter(({ role }) => role === "tool").map(({ content }) => JSON.parse(content).artifacts[0].id);
    model.script("everything", [
      { tool: "generate_image", input: { prompt: "A bridge" } },
      { tool: "generate_document", input: { title: "Survey", format: "pdf", body: scriptSamples.japanese } },
      (request) => ({ tool: "generate_zip", input: { artifactIds: [building.id, ...madeIn(request)] } }),
      "Here they are.",
    ]);
    const { artifacts } = await admin.say(id, "Make everything", { artifactIds: [building.id] });
    const pdf = artifacts[1];
    zip = artifacts[2];
    assert.ok(pdfText(save("survey.pdf", await admin.download(pdf.id))).includes(scriptSamples.japanese));

    await admin.post("/api/admin/agents", { name: "counter", url: counter.url });
    const counted = await admin.tool("agent__counter", { message: "Count" });
    assert.equal(String(await admin.download(counted.artifacts[0].id)), "one two");

    await expectDrawn(server, [
      [`/c/${id}`, "Here they are."],
      [`/artifacts/${pdf.id}`, scriptSamples.japanese.slice(0, 4)],
      [`/artifacts/${building.id}`, "Level 1"],
    ]);
  }
  await using restarted = await start(folder, env);
  assert.deepEqual(zipNames(save("all.zip", await restarted.admin.download(zip.id))), [
    "block.ifc",
    "generated-1.png",
    "Survey.pdf",
  ]);
}
