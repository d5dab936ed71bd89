import { readFile } from "node:fs/promises";
import { expect } from "@playwright/test";

export const composer = (page) => page.getByRole("textbox", { name: "Message", exact: true });
export const replies = (page) => page.getByRole("article", { name: "Reply", exact: true });
export const catalog = (page) => page.getByRole("complementary", { name: "Files" });
/** A file's card in the thread. */
export const card = (page, fileName) => page.getByRole("article", { name: fileName, exact: true });

/** Opens a conversation, or a new chat, and waits until its script runs. */
export async function openChat(page, conversationId) {
  await page.goto(conversationId ? `/c/${conversationId}` : "/");
  await expect(composer(page)).toBeFocused();
}

/** Uploads through the composer's button. A file is a path, or `{ name, mimeType, buffer }`. */
export async function attach(page, ...files) {
  const chips = page.getByRole("list", { name: "Attachments" }).getByRole("button", { name: /^Remove / });
  const before = await chips.count();
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Attach files" }).click();
  await (await chooser).setFiles(files);
  await expect(chips).toHaveCount(before + files.length);
}

/** Sends a message, and gives its reply as soon as that has begun. */
export async function send(page, text) {
  await composer(page).fill(text);
  const accepted = page.waitForResponse(
    (response) => response.request().method() === "POST" && /\/messages$/.test(response.url()),
  );
  await page.getByRole("button", { name: "Send", exact: true }).click();
  await accepted;
  return replies(page).last();
}

/** Sends a message, and gives its reply once that has ended. */
export async function say(page, text, options = {}) {
  const reply = await send(page, text);
  await expect(reply).toHaveAttribute("aria-busy", "false", options);
  return reply;
}

/** Clicks a link, and gives what it downloads. */
export async function download(page, link) {
  const [file] = await Promise.all([page.waitForEvent("download"), link.click()]);
  const path = await file.path();
  return { name: file.suggestedFilename(), path, bytes: await readFile(path) };
}

/** What a drag or a paste of one text file carries. */
export function transferOf(page, name) {
  return page.evaluateHandle((name) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([name], name, { type: "text/plain" }));
    return transfer;
  }, name);
}
