import { rm } from "node:fs/promises";
import { sql } from "drizzle-orm";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { connectDatabase } from "@/db/database";
import { startFakeChannels } from "../support/channels/fake-channels.ts";
import { mp4 } from "../support/channels/media.ts";
import { asSender, settled } from "../support/channels/sender.ts";
import { spawnServer } from "../support/spawn-server.ts";
import { testEnvironment } from "../support/test-environment.ts";
import { startTestServer } from "../support/test-server.ts";

let fakes;
beforeAll(async () => {
  fakes = await startFakeChannels();
});
afterAll(() => fakes.close());

async function install() {
  const env = await testEnvironment(fakes.env);
  onTestFinished(() => rm(env.VITRINE_DATA_DIR, { recursive: true, force: true }));
  return env;
}

async function start(launch, env) {
  const server = await launch(env);
  return { server, ada: asSender(server.admin, fakes) };
}

test("after a kill, what was on its way out is not sent again, and the rest goes on", async () => {
  const env = await install();
  const first = await start(spawnServer, env);
  onTestFinished(() => first.server.stop("SIGKILL"));
  for (const service of ["whatsapp_business", "instagram", "facebook"]) await first.ada.connect(service);
  async function hungAfter(call, action) {
    const reached = fakes.meta.hangAfterNext(call);
    await first.ada.approve(action);
    await reached;
    return action;
  }
  const { id: artifactId } = await first.ada.uploadPicture();
  const unrecorded = await hungAfter(/messages/, await first.ada.askToSendPicture({ caption: "Unrecorded" }));
  const uploading = await hungAfter(/1001\/media/, await first.ada.askToSendPicture({ caption: "Uploading" }));
  const published = await hungAfter(/media_publish/, await first.ada.ask("instagram__publish_image", { artifactId }));
  const video = { message: "Watch", artifactId: (await first.ada.upload("clip.mp4", await mp4())).id };
  const encoding = await hungAfter(/^GET .*\/9\d+$/, await first.ada.ask("facebook__publish_video", video));
  const waiting = await first.ada.askToSendPicture({ caption: "Waiting" });
  await expect(first.ada.post(`/api/actions/${unrecorded.id}/reject`)).rejects.toMatchObject({ status: 409 });
  await first.server.stop("SIGKILL");

  const { server, ada } = await start(spawnServer, env);
  onTestFinished(() => server.stop());
  expect((await ada.approved(waiting)).status).toBe("sent");
  expect(await settled(ada, unrecorded)).toMatchObject({ status: "unknown", error: { code: "outcome_unknown" } });
  expect((await settled(ada, uploading)).status).toBe("sent");
  expect((await settled(ada, published)).status).toBe("sent");
  expect(fakes.meta.messages.map(({ caption }) => caption).sort()).toEqual(["Unrecorded", "Uploading", "Waiting"]);
  expect(await settled(ada, encoding)).toMatchObject({
    status: "sent",
    result: { link: expect.stringContaining("/videos/") },
  });
  expect([fakes.meta.instagramPosts.length, fakes.meta.facebookPosts.length]).toEqual([1, 1]);
  expect(first.server.output() + server.output()).not.toContain(fakes.settings.instagram.accessToken);
});

test("what was open in a backup is not run after a restore, which brings no queue", async () => {
  const env = await install();
  const first = await start(startTestServer, env);
  await first.ada.connect("whatsapp_business");
  const action = await first.ada.askToSendPicture();
  await first.server.stop({ keepData: true });
  const { db, client } = connectDatabase(env.DATABASE_URL);
  await db.execute(sql`drop schema pgboss cascade`);
  await client.end();

  const { server, ada } = await start(startTestServer, env);
  onTestFinished(() => server.stop());
  expect((await ada.read(action)).status).toBe("unknown");
});
