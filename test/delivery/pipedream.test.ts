import { expect, test } from "vitest";
import { useChannels } from "../support/channels/use-channels.ts";

const { server, fakes, person } = useChannels();
const bytes = Buffer.from("%PDF-1.7\nA report");

async function withReport(more) {
  const ada = await person("pipedream", more);
  const report = await ada.upload("Q3 report.pdf", bytes);
  const run = (action, props, options) => ada.deliver("pipedream__run_action", { action, props }, options);
  return { ada, report, run };
}
const mail = { to: ["grace@example.com"], subject: "Report", body: "Attached." };

test("the model can find an action and read its props, with the user's own accounts", async () => {
  const { ada } = await withReport();
  fakes.pipedream.linkAccount("someone else", "gmail");
  const path = `/api/connections/${ada.connection.id}/accounts`;
  expect((await ada.post(path, { app: "gmail" })).url).toMatch(/connect\.html\?token=ctok&app=gmail$/);
  const id = fakes.pipedream.linkAccount(ada.id, "gmail");
  expect((await ada.get(path)).accounts).toMatchObject([{ id, app: "gmail" }]);

  expect((await ada.tool("pipedream__search_actions", { q: "gmail" })).actions[0].action).toBe("gmail-send-email");
  const { props } = await ada.tool("pipedream__read_action", { action: "gmail-send-email" });
  expect(props[0]).toMatchObject({ name: "gmail", linkedAccounts: [{ id }] });
  await expect(ada.tool("pipedream__read_action", { action: "nothing" })).rejects.toMatchObject({ status: 404 });
});

test("Gmail gets URLs and the list of names, once an account is linked", async () => {
  const { ada, report, run } = await withReport();
  const props = { ...mail, attachments: [{ artifactId: report.id }] };
  await expect(run("gmail-send-email", props)).rejects.toThrow(/Link a gmail account/);
  fakes.pipedream.linkAccount(ada.id, "gmail");
  const action = await run("gmail-send-email", props);
  expect(fakes.pipedream.runs.at(-1).files).toMatchObject([{ fileName: "Q3 report.pdf", bytes }]);
  expect(action.result.returned.echo.attachments).toEqual([`artifact:${report.id}`]);
});

test("Slack gets a URL that ends in the file's name, and a component that throws fails the action", async () => {
  const { ada, report, run } = await withReport();
  fakes.pipedream.linkAccount(ada.id, "slack");
  await run("slack_v2-upload-file", { conversation: "general", content: report.id });
  expect(fakes.pipedream.runs.at(-1).files).toMatchObject([{ fileName: "Q3 report.pdf", bytes }]);
  const failed = await run("slack_v2-upload-file", { conversation: "missing", content: report.id });
  expect(failed).toMatchObject({ status: "failed", error: { message: expect.stringContaining("channel_not_found") } });
});

test("other props get base64 or { url }, and an expired publicUrl is signed afresh", async () => {
  const { report, run } = await withReport();
  server.advanceClock({ minutes: 90 });
  const html = `<img src="${report.publicUrl}">`;
  await run("mailer-send", { attachments: [report.id], file: { artifactId: report.id }, html });
  const { props, files } = fakes.pipedream.runs.at(-1);
  expect(props.attachments).toEqual([{ filename: "Q3 report.pdf", content: bytes.toString("base64") }]);
  expect(files.map((file) => file.bytes)).toEqual([bytes, bytes, bytes]);
});

test("files that an action returns join the conversation's catalog", async () => {
  const { ada, run } = await withReport();
  const { id: conversationId } = await ada.post("/api/conversations");
  const { result } = await run("drive-download-file", {}, { conversationId });
  expect(await (await fetch(result.artifacts[0].publicUrl)).text()).toBe("The minutes");
  expect((await ada.get(`/api/conversations/${conversationId}/artifacts`)).artifacts).toMatchObject([
    { name: "minutes.txt", producer_agent_id: "pipedream__run_action" },
  ]);
});

test("every recipient of a mail must be on the allow-list", async () => {
  const { ada, run } = await withReport({ allowedRecipients: ["*@example.com"] });
  fakes.pipedream.linkAccount(ada.id, "gmail");
  expect((await run("gmail-send-email", mail)).status).toBe("sent");
  await expect(run("gmail-send-email", { ...mail, bcc: "a@example.com, eve@example.org" })).rejects.toThrow(
    /403.*eve@example.org is not among/,
  );
});
