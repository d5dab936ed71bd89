import Papa from "papaparse";
import sharp from "sharp";
import { startFakeChannels } from "../test/support/channels/fake-channels.ts";
import { picture } from "../test/support/channels/media.ts";
import { asSender, PHONE } from "../test/support/channels/sender.ts";
import {
  test as base,
  composer,
  download,
  expect,
  expectInBothThemes,
  openChat,
  say,
  screenshots,
} from "./support/index.ts";

const test = base.extend({
  fakes: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const fakes = await startFakeChannels();
      await use(fakes);
      fakes.close();
    },
    { scope: "worker" },
  ],
  serverEnv: [({ fakes }, use) => use(fakes.env), { scope: "worker" }],
  sender: ({ user, fakes }, use) => use(asSender(user, fakes)),
});

const actionCard = (page, title) => page.getByRole("article", { name: title, exact: true });
const button = (within, name) => within.getByRole("button", { name, exact: true });
const sidebarLink = (page, name) => page.getByRole("navigation", { name: "Main" }).getByRole("link", { name });

test("a generated picture is fitted, corrected, approved once and found in the ledger", async ({
  page,
  app,
  user,
  sender,
  model,
  fakes,
}) => {
  await sender.connect("instagram");
  model.draws(await picture(1024, 1536, "#2a7f9e").png().toBuffer());
  model.script("Draw a poster", [{ tool: "generate_image", input: { prompt: "A poster" } }, "Here it is."]);
  await openChat(page);
  await say(page, "Draw a poster");
  const [poster] = (await user.get("/api/artifacts")).artifacts;
  model.script("Post it on Instagram", [
    { tool: "instagram__publish_image", input: { artifactId: poster.id, caption: "Opening on Munday" } },
    "It goes out when you approve it.",
  ]);
  await say(page, "Post it on Instagram");

  const card = actionCard(page, "Publish an image on Instagram");
  await expect(card).toContainText("Padded with white to 1229 × 1536");
  await expect(card.getByRole("img", { name: /as it goes out/ })).toHaveJSProperty("naturalWidth", 1229);
  await expect(sidebarLink(page, "Approvals")).toContainText("1");
  await expectInBothThemes(page, "delivery-card");

  await page.goto("about:blank");
  await app.restart();
  await page.goBack();
  expect(fakes.meta.instagramPosts).toEqual([]);
  await card.getByLabel("Caption").fill("Opening on Monday");
  await expect(composer(page)).toBeEmpty();
  await button(card, "Approve").dblclick();
  await expect(card.getByRole("status").first()).toHaveText("Sent");
  await expect(card.getByRole("link", { name: "View the post" })).toHaveAttribute("href", /instagram\.com\/p\//);
  await expect(sidebarLink(page, "Approvals")).toHaveText("Approvals");
  expect(fakes.meta.instagramPosts).toMatchObject([{ text: "Opening on Monday" }]);
  expect(await sharp(fakes.meta.instagramPosts[0].bytes).metadata()).toMatchObject({ format: "jpeg", width: 1229 });
  await expectInBothThemes(page, "delivery-sent");

  await sidebarLink(page, "Deliveries").click();
  const row = page.getByRole("row", { name: /generated-1\.jpg/ });
  await expect(row).toContainText(`Approved by ${user.email}`);
  const csv = await download(page, page.getByRole("link", { name: "Export CSV" }));
  const { data } = Papa.parse(csv.bytes.toString(), { header: true, skipEmptyLines: true });
  expect(data).toMatchObject([{ status: "sent", text: "Opening on Monday" }]);
  await page.getByLabel("Status").selectOption("Failed");
  await button(page, "Clear the filters").click();
  await expect(row).toBeVisible();
});

test("the inbox follows requests from the API to each outcome", async ({ page, sender, fakes }) => {
  await page.goto("/approvals");
  await expect(page.getByText("Nothing is waiting")).toBeVisible();
  await sender.connect("whatsapp_business");
  await sender.connect("x_twitter");
  const to = "+14155550199";
  fakes.meta.closedWindows.add(to);
  const report = await sender.upload("Quarterly report.pdf", "%PDF-1.7\nA report");
  await sender.ask("x_twitter__post_tweet", { text: "Our report is out", linkArtifactId: report.id });
  await sender.askToSendPicture({ caption: "Our new logo" });
  await sender.ask("whatsapp_business__send_document", { to, artifactId: report.id });
  await page.reload();
  const post = actionCard(page, "Post on X");
  await expect(post).toContainText("Anyone who has it can open Quarterly report.pdf");
  await expectInBothThemes(page, "delivery-inbox");

  await post.getByLabel("Text").fill("long ".repeat(60));
  await button(post, "Approve").click();
  await expect(post).toContainText("Shorten it.");
  await button(post, "Reject").press("Enter");
  await expect(post.getByRole("status").first()).toHaveText("Rejected");
  await expect(post).toBeFocused();

  const image = actionCard(page, "Send an image on WhatsApp");
  fakes.meta.loseNextReply(/messages/);
  await button(image, "Approve").click();
  await expect(image).toContainText("It may have gone out, so it is not sent again.");

  const document = actionCard(page, "Send a document on WhatsApp");
  await button(document, "Approve").click();
  await expect(button(document, "Send a template instead")).toBeVisible();
  await expectInBothThemes(page, "delivery-outcomes");
  await button(document, "Send a template instead").click();
  await page.getByLabel("Template name").fill("your_report");
  await page.getByLabel("Parameters").fill("Grace");
  await expectInBothThemes(page, "delivery-template");
  await button(page, "Continue").click();
  const template = actionCard(document, "Send a template on WhatsApp");
  await button(template, "Approve").click();
  await expect(template.getByRole("status").first()).toHaveText("Sent");
  expect(fakes.meta.messages).toMatchObject([{ to: PHONE }, { to, template: "your_report", parameters: ["Grace"] }]);
  expect(fakes.x.posts).toEqual([]);

  await sidebarLink(page, "Deliveries").click();
  await expect(page.getByRole("row")).toHaveCount(5);
  await expectInBothThemes(page, "delivery-ledger");
  await button(page, "logo.png").click();
  await expect(page.getByRole("dialog")).toContainText("Outcome unknown");
  await expectInBothThemes(page, "delivery-entry");
});

test("a connection is made, tested, ruled and granted, and its secret is not shown again", async ({
  page,
  app,
  fakes,
  allowedErrors,
}) => {
  allowedErrors.push(/status of 502/);
  const { accessToken, phoneNumberId } = fakes.settings.whatsapp_business;
  await page.goto("/settings/connections");
  await expectInBothThemes(page, "connections");
  await page.getByRole("link", { name: /^WhatsApp/ }).click();
  await button(page, "Add a connection").click();
  await page.getByLabel("Name", { exact: true }).fill("Support line");
  await page.getByLabel("Access token").fill("EAAoutdatedToken");
  await page.getByLabel("Phone number ID").fill(phoneNumberId);
  await expectInBothThemes(page, "connection-new");
  await button(page, "Save").click();
  await button(page, "Test").click();
  await expect(page.getByText(/The access token is wrong or has expired/)).toBeVisible();

  await button(page, "Credentials").click();
  await expect(page.getByLabel("Access token")).toBeEmpty();
  await page.getByLabel("Access token").fill(accessToken);
  await button(page, "Save").click();
  await button(page, "Test").click();
  await expect(page.getByText(/The credentials work for Acme Support/)).toBeVisible();
  await expectInBothThemes(page, "connection");
  expect(await page.content()).not.toContain(accessToken);

  await button(page, "Rules").click();
  await page.getByLabel("Allowed recipients").fill("+49*");
  await expectInBothThemes(page, "connection-rules");
  await button(page, "Save").click();
  const bob = await app.admin.addUser();
  await button(page, "Who may use it").click();
  await page.getByLabel("Add a person").fill(bob.email);
  await button(page, "Add").click();
  await page.getByRole("checkbox", { name: "Send a video on WhatsApp" }).uncheck();
  await expectInBothThemes(page, "connection-grants");
  await button(page, "Save").click();
  await expect(page.getByRole("dialog")).toBeHidden();

  const names = (await bob.get("/api/tools")).tools.map(({ name }) => name);
  expect(names).toContain("whatsapp_business__send_image");
  expect(names).not.toContain("whatsapp_business__send_video");
  await expect(asSender(bob, fakes).askToSendPicture()).rejects.toThrow(/not among the allowed recipients/);
});

test("a file is sent by slash command, and its details say where it went", async ({ page, sender, fakes }) => {
  await sender.connect("facebook");
  const conversation = await sender.post("/api/conversations");
  await sender.uploadPicture({ conversationId: conversation.id });
  await openChat(page, conversation.id);
  await page.keyboard.type("/facebook__publish_photo");
  await page.keyboard.press("Enter");
  await page.getByRole("dialog").getByLabel("Message").fill("Our new logo");
  await page.getByRole("radio", { name: /logo\.png/ }).check();
  await screenshots(page, "delivery-command", ["light"]);
  await button(page, "Run").click();
  await button(page, "Approve").click();
  await expect(page.getByRole("link", { name: "View the post" })).toBeVisible();
  expect(fakes.meta.facebookPosts).toMatchObject([{ text: "Our new logo" }]);

  await page.goto("/library");
  await page
    .getByRole("button", { name: /logo\.png/ })
    .first()
    .click();
  await button(page, "Details").click();
  await expect(page.getByRole("link", { name: "Facebook · Acme" })).toBeVisible();
  await expectInBothThemes(page, "delivery-sent-to");
});
