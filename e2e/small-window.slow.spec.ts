import { startFakeModelServer } from "../test/support/fake-model-server.ts";
import {
  expect,
  expectAccessibleInBothThemes,
  openChat,
  replies,
  say,
  screenshots,
  send,
  test,
} from "./support/index.ts";

test.use({ role: "admin" });

test("a small local model is set up from its address, and the chat says when it waits and summarises", async ({
  page,
  app,
}) => {
  const ollama = await startFakeModelServer({
    "/v1/models": { data: [{ id: "nomic-embed-text:latest" }, { id: "qwen3:4b" }] },
    "/api/show": { capabilities: ["completion", "tools"] },
    "/api/generate": { done: true },
    "/api/ps": { models: [{ name: "qwen3:4b", context_length: 4096 }] },
  });
  const gate = Promise.withResolvers();
  try {
    await page.goto("/admin/models");
    await page.getByRole("button", { name: "Add model" }).click();
    await page.getByLabel("Provider").selectOption("openai-compatible");
    await page.getByLabel("Base URL").fill(ollama.url);
    await page.keyboard.press("Tab");
    await expect(page.getByLabel("Model", { exact: true })).toHaveValue("qwen3:4b");
    await expect(page.getByRole("checkbox", { name: "Vision" })).not.toBeChecked();
    await page.getByLabel("Use it by default").check();
    await page.getByRole("button", { name: "Test connection" }).click();
    await expect(page.getByRole("dialog").getByRole("status")).toContainText("4,096 tokens, says Ollama");
    await screenshots(page, "local-model-form");
    await page.getByRole("button", { name: "Save" }).click();
    await expect(page.getByRole("listitem", { name: "qwen3:4b" })).toContainText("Default");

    await openChat(page);
    await say(page, `I am Ada. ${"The deck was surveyed at night. ".repeat(170)}`);
    ollama.answer = ({ tools }) => (tools ? gate.promise : ["The user is Ada, who surveyed a deck."]);
    await send(page, `${"The bearings move freely. ".repeat(230)}Who am I?`);
    await expect(page.getByText("Still waiting for qwen3:4b")).toBeVisible({ timeout: 20_000 });
    await replies(page).last().getByRole("button", { name: "Earlier messages summarised" }).click();
    await expect(page.getByText("The user is Ada, who surveyed a deck.")).toBeVisible();
    await screenshots(page, "summarised");
    gate.resolve(["You are Ada."]);
    await expect(replies(page).last()).toContainText("You are Ada.");
    await expect(page.getByText("Still waiting")).toBeHidden();
    await expectAccessibleInBothThemes(page);
  } finally {
    const { models } = await app.admin.get("/api/admin/models");
    for (const { id } of models.filter(({ model }) => model === "qwen3:4b"))
      await app.admin.delete(`/api/admin/models/${id}`);
    await ollama.close();
  }
});
