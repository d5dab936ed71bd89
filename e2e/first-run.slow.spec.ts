import { PASSWORD } from "../test/support/api-client.ts";
import {
  attach,
  card,
  composer,
  expect,
  expectAccessibleInBothThemes,
  openChat,
  replies,
  say,
  screenshots,
  test,
} from "./support/index.ts";

const unset = [
  "Bootstrap__AdminEmail",
  "Bootstrap__AdminPassword",
  "Bootstrap__ApiKey",
  "OPENAI_API_KEY",
  "OPENAI_BASE_URL",
];
test.use({ serverEnv: Object.fromEntries(unset.map((name) => [name, undefined])), role: null, user: null });

test("from the printed link, through work without a model, to a first reply", async ({ page, app, model }) => {
  await test.step("make the first admin", async () => {
    await page.goto(/http\S+\/setup\S+/.exec(app.output())[0]);
    await page.getByLabel("Email").fill("ada@example.test");
    await page.getByLabel("Password", { exact: true }).fill(PASSWORD);
    await page.getByLabel("Repeat the password").fill(PASSWORD);
    await expectAccessibleInBothThemes(page);
    await page.getByRole("button", { name: "Create account" }).click();
    await expect(page.getByText("No model is set up.")).toBeVisible();
    await screenshots(page, "no-model", ["light"]);
  });

  await test.step("upload and run a tool", async () => {
    await attach(page, { name: "notes.txt", mimeType: "text/plain", buffer: Buffer.from("Borehole 7") });
    await composer(page).fill("/generate_document Site notes");
    await page.keyboard.press("Enter");
    await expect(page.getByRole("textbox", { name: "Title" })).toHaveValue("Site notes");
    await page.getByRole("textbox", { name: "Body" }).fill("All is well.");
    await page.getByRole("combobox", { name: "Format" }).selectOption("txt");
    await screenshots(page, "document-form", ["light"]);
    await page.getByRole("button", { name: "Run", exact: true }).click();
    await expect(card(replies(page), "Site notes.txt")).toBeVisible();
    await expect(await say(page, "Hello?")).toContainText("No model is set up.");
  });

  const chatUrl = page.url();
  await test.step("add two models", async () => {
    await page.getByRole("link", { name: "Set up a model" }).click();
    for (const name of ["small", "large"]) {
      await page.getByRole("button", { name: "Add model" }).click();
      await page.getByLabel("Provider").selectOption("openai-compatible");
      await page.getByLabel("Base URL").fill(model.env.OPENAI_BASE_URL);
      await page.getByLabel("Base URL").blur();
      await expect(page.getByText(/^Found \d+ model/)).toBeVisible();
      await expect(page.getByLabel("Model", { exact: true })).not.toHaveValue("");
      await page.getByLabel("Model", { exact: true }).fill(name);

      model.mock.nextRequestError(404, { message: "That model is not loaded" });
      await page.getByRole("button", { name: "Test connection" }).click();
      await expect(page.getByRole("dialog").getByRole("alert")).toContainText("That model is not loaded");
      await page.getByRole("button", { name: "Test connection" }).click();
      await expect(page.getByRole("dialog").getByRole("status")).toBeVisible();
      if (name === "small") await expectAccessibleInBothThemes(page);
      await screenshots(page, "model-form", ["light"]);
      await page.getByRole("button", { name: "Save" }).click();
      await expect(page.getByRole("listitem", { name })).toBeVisible();
    }
    await page.getByRole("button", { name: "Edit large" }).click();
    await page.getByLabel("Display name").fill("The large one");
    await page.getByRole("button", { name: "Save" }).click();
    await page.getByRole("listitem", { name: "The large one" }).getByRole("button", { name: "Test" }).click();
    await expect(page.getByRole("listitem", { name: "The large one" }).getByRole("status")).toBeVisible();
    await expectAccessibleInBothThemes(page);
    await screenshots(page, "models", ["light"]);
  });

  await test.step("the unanswered message is answered by the chosen one", async () => {
    await page.goto(chatUrl);
    await page.getByRole("button", { name: "Model: small" }).click();
    await page.getByRole("menuitemradio", { name: /The large one/ }).click();
    await page.getByRole("button", { name: "Try again" }).click();
    await expect(replies(page).last()).toContainText("OK.");
    expect(model.mock.getRequests().findLast(({ body }) => body?.stream).body.model).toBe("large");
  });

  await test.step("with artifacts turned off, the chat still works", async () => {
    await page.goto("about:blank");
    await app.restart({ env: { Artifacts__Enabled: "false" } });
    await openChat(page);
    await expect(await say(page, "Still there?")).toContainText("OK.");
    await expect(page.getByRole("button", { name: /Attach files|Show files|Hide files/ })).toHaveCount(0);
  });
});
