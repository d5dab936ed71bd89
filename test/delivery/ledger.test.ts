import { createHmac } from "node:crypto";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { PHONE } from "../support/channels/sender.ts";
import { useChannels } from "../support/channels/use-channels.ts";

const { server, fakes, person } = useChannels();

test("the ledger is filtered, paged and exported, for those involved only", async () => {
  const [bob, eve] = [await person(), await person()];
  const ada = await person("whatsapp_business", { grants: [{ email: bob.email }] });
  await ada.connect("x_twitter");
  const caption = '=SUM(1,2) "Größe"\nsecond line';
  const sent = await ada.approved(await bob.askToSendPicture({ caption: "Draft" }), { texts: { caption } });
  const tweet = await ada.ask("x_twitter__post_tweet", { text: "100% news" });

  const found = async (client, query = "") =>
    (await client.get(`/api/deliveries?${query}`)).deliveries.map(({ id }) => id);
  expect([await found(bob), await found(eve), await found(server.admin)]).toEqual([[sent.id], [], []]);
  for (const query of ["status=sent", "service=whatsapp_business", "q=größe", "q=logo.png", "q=4155550123"]) {
    expect(await found(ada, query)).toEqual([sent.id]);
  }
  expect(await found(ada, "q=%25")).toEqual([tweet.id]);
  expect(await found(ada, "to=2020-01-01T00:00:00Z")).toEqual([]);
  const { nextCursor } = await ada.get("/api/deliveries?limit=1");
  expect(await found(ada, `cursor=${nextCursor}`)).toEqual([sent.id]);

  const csv = await (await ada.request("/api/deliveries.csv?status=sent")).text();
  expect(Papa.parse(csv, { header: true, skipEmptyLines: true }).data).toMatchObject([
    {
      recipients: `'${PHONE}`,
      text: `'${caption}`,
      files: "logo.png",
      requestedBy: bob.email,
      decidedBy: ada.email,
      externalId: sent.result.externalId,
    },
  ]);

  const path = `/api/artifacts/${sent.preview.files[0].artifactId}/deliveries`;
  expect((await bob.get(path)).deliveries).toMatchObject([{ service: "whatsapp_business", recipients: [PHONE] }]);
  await expect(eve.get(path)).rejects.toMatchObject({ status: 404 });
});

describe("WhatsApp's webhook", () => {
  function notify({ connection }, value, secret = fakes.settings.whatsapp_business.appSecret) {
    const body = JSON.stringify({ entry: [{ changes: [{ field: "messages", value }] }] });
    const headers = { "X-Hub-Signature-256": `sha256=${createHmac("sha256", secret).update(body).digest("hex")}` };
    return fetch(connection.manage.webhookUrl, { method: "POST", body, headers });
  }
  const receipt = ({ result }, status, more) => ({
    statuses: [{ id: result.externalId, status, timestamp: "1800000000", recipient_id: PHONE.slice(1), ...more }],
  });

  test("answers Meta's check", async () => {
    const { id, manage } = (await person("whatsapp_business")).connection;
    const check = (token) =>
      fetch(`${manage.webhookUrl}?hub.mode=subscribe&hub.verify_token=${token}&hub.challenge=42`);
    expect([await (await check(id)).text(), (await check("wrong")).status]).toEqual(["42", 403]);
  });

  test("records signed receipts in any order, and no others", async () => {
    const [ada, other] = [await person("whatsapp_business"), await person("whatsapp_business")];
    const sent = await ada.approved(await ada.askToSendPicture());
    expect((await notify(ada, receipt(sent, "failed"), "another secret")).status).toBe(401);
    expect((await fetch(ada.connection.manage.webhookUrl, { method: "POST", body: "{}" })).status).toBe(401);
    expect((await notify(other, receipt(sent, "failed"))).status).toBe(200);
    for (const status of ["read", "delivered", "read"])
      expect((await notify(ada, receipt(sent, status))).status).toBe(200);

    const { status, result } = await ada.read(sent);
    const at = "2027-01-15T08:00:00.000Z";
    expect([status, result.receipts]).toEqual(["sent", { read: at, delivered: at }]);
  });

  test("a failed receipt fails the delivery in plain words", async () => {
    const ada = await person("whatsapp_business");
    const sent = await ada.approved(await ada.askToSendPicture());
    await notify(ada, receipt(sent, "failed", { errors: [{ code: 131047, title: "Re-engagement message" }] }));
    await notify(ada, receipt(sent, "sent"));
    expect(await ada.read(sent)).toMatchObject({ status: "failed", error: { code: "window_closed" } });
    expect((await ada.read(await ada.askToSendPicture())).preview.warnings).toHaveLength(1);
  });

  test("a receipt settles a message whose reply was lost", async () => {
    const ada = await person("whatsapp_business");
    fakes.meta.loseNextReply(/messages/);
    const lost = await ada.approved(await ada.askToSendPicture());
    expect(lost.status).toBe("unknown");

    const { id: externalId, callbackData } = fakes.meta.messages.at(-1);
    const message = { result: { externalId } };
    await notify(ada, receipt(message, "sent", { biz_opaque_callback_data: callbackData }));
    await notify(ada, receipt(message, "read"));
    const { status, error, result } = await ada.read(lost);
    expect([status, error, result.externalId]).toEqual(["sent", undefined, externalId]);
    expect(Object.keys(result.receipts).sort()).toEqual(["read", "sent"]);
  });

  test("a window known to be closed is refused before approval, until they write again", async () => {
    const ada = await person("whatsapp_business");
    const wrote = (hoursAgo) =>
      notify(ada, {
        messages: [{ from: PHONE.slice(1), timestamp: String(Math.floor(Date.now() / 1000) - hoursAgo * 3600) }],
      });
    await wrote(25);
    await expect(ada.askToSendPicture()).rejects.toThrow(/409.*send_template/);
    await wrote(1);
    expect((await ada.askToSendPicture()).status).toBe("awaiting_approval");
  });
});
