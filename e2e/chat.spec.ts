import {
  card,
  catalog,
  composer,
  expect,
  expectAccessibleInBothThemes,
  expectPicture,
  makePicture,
  openChat,
  replies,
  say,
  screenshots,
  send,
  signIn,
  test,
} from "./support/index.ts";

const longText = Array.from({ length: 3000 }, (_, line) => `Line ${line + 1}.`).join("\n\n");
const newConversation = (user, fields = {}) => user.post("/api/conversations", fields);

test("a reply is stopped, retried, copied, and replaced by an edit", async ({ page, model }) => {
  model.script("Count", [longText], { latency: 60, chunkSize: 20 });
  await openChat(page);
  const reply = await send(page, "Count slowly");
  await expect(reply).toContainText("Line 40.");
  await page.getByRole("button", { name: "Stop" }).click();
  await expect(reply).toContainText("Stopped");
  await expect(reply.getByText("Stopped")).toBeInViewport();
  await page.reload();
  await expect(reply).toContainText("Line 40.");
  await expect(reply).not.toContainText("Line 3000.");

  model.script("Count", ["One, **two**."]);
  await reply.getByRole("button", { name: "Retry" }).click();
  await expect(replies(page)).toHaveText([/One, two\./]);
  await reply.getByRole("button", { name: "Copy" }).click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe("One, **two**.");

  await say(page, "Thanks");
  model.script("backwards", ["Two, one."]);
  await page.getByRole("button", { name: "Edit" }).first().click();
  await page.keyboard.type(" backwards");
  await screenshots(page, "edit", ["light"]);
  await page.keyboard.press("Enter");
  await expect(replies(page)).toHaveText([/Two, one\./]);
  await page.reload();
  await expect(page.getByRole("article", { name: "Message" })).toHaveText([/Count slowly backwards/]);
});

test("a failure shows its cause and loses nothing", async ({ page, model, allowedErrors }) => {
  model.script("Hello", [
    { error: { message: "The key has been revoked", type: "invalid_request_error" }, status: 401 },
  ]);
  await openChat(page);
  const reply = await say(page, "Hello");
  await expect(reply.getByRole("alert")).toContainText("The key has been revoked");
  await screenshots(page, "failure", ["light"]);
  model.script("Hello", ["Hello again."]);
  await reply.getByRole("button", { name: "Try again" }).click();
  await expect(replies(page)).toHaveText([/Hello again\./]);
  await expect(reply).toHaveAttribute("aria-busy", "false");

  allowedErrors.push(/ERR_INTERNET_DISCONNECTED/);
  await composer(page).fill("Typed in a tunnel");
  await page.context().setOffline(true);
  await page.keyboard.press("Enter");
  await expect(page.getByText("Vitrine cannot be reached.")).toBeVisible();
  await page.context().setOffline(false);
  await page.reload();
  await expect(composer(page)).toHaveValue("Typed in a tunnel");
});

test("a reply whose stream is cut is picked up again, without repeats", async ({ page, model }) => {
  model.script("Count", [longText.slice(0, 300)], { latency: 100, chunkSize: 20 });
  await page.route("**/messages", async (route) => {
    if (route.request().method() !== "POST") return route.fallback();
    const response = await route.fetch();
    await route.fulfill({ response, body: (await response.text()).slice(0, 500) });
  });
  await openChat(page);
  const reply = await say(page, "Count");
  await expect(reply.getByText("Line 1.", { exact: true })).toHaveCount(1);
  await expect(reply).toContainText("Line 30.");
});

test("Markdown is drawn, but raw HTML and remote images are not", async ({ page, model, user }) => {
  const { id } = await user.upload("hills.png", await makePicture(), { contentType: "image/png" });
  const markdown = [
    "## Heat flux",
    "It costs $5 or $6, and follows $q = -k \\nabla T$:",
    "$$\n\\int_0^L q\\,dx = Q\n$$",
    "| Part | Peak |\n| --- | ---: |\n| Flange | 412 K |",
    "```python\ndef flux(k, gradient):\n    return -k * gradient\n```",
    "<b onclick='alert(1)'>raw</b> ![tracker](https://example.test/leak.png)",
    `![Our hills](artifact:${id})`,
  ];
  model.script("Explain", [markdown.join("\n\n")]);
  await openChat(page);
  const reply = await say(page, "Explain <i>flux</i>");
  await expect(page.getByRole("article", { name: "Message" }).getByText("Explain <i>flux</i>")).toBeVisible();
  await expect(reply.getByRole("cell", { name: "412 K" })).toBeVisible();
  await expect(reply.locator(".katex")).toHaveCount(2);
  await expect(reply).toContainText("It costs $5 or $6");
  await expect(reply.locator(".hljs-keyword").first()).toHaveText("def");
  await expect(reply).toContainText("<b onclick='alert(1)'>raw</b>");
  await expect(reply.getByRole("link", { name: "tracker" })).toBeVisible();
  await expect(reply.locator("img")).toHaveJSProperty("naturalWidth", 640);
  await expectAccessibleInBothThemes(page);
  await screenshots(page, "markdown", ["dark", "phone"]);
});

test("conversations are renamed, found and deleted", async ({ page, user }) => {
  const { id } = await newConversation(user, { title: "Bridge" });
  await user.say(id, "What about the expansion joints?");
  await newConversation(user, { title: "Tunnel" });
  await openChat(page, id);
  const list = page.getByRole("navigation", { name: "Main" });
  await list.getByRole("button", { name: "Options for Bridge" }).click();
  await page.getByRole("menuitem", { name: "Rename" }).click();
  await page.getByLabel("Title").fill("Viaduct");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { name: "Viaduct" })).toBeVisible();

  await composer(page).fill("A draft");
  await list.getByRole("link", { name: "Tunnel" }).click();
  await expect(composer(page)).toHaveValue("");
  await page.goBack();
  await expect(composer(page)).toHaveValue("A draft");

  await page.getByLabel("Search conversations").fill("expansion");
  await expect(list.getByRole("listitem")).toHaveText(["Viaduct"]);
  await page.getByRole("heading", { name: "Viaduct" }).getByRole("button").click();
  await page.getByRole("menuitem", { name: "Delete" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
  await expect(page.getByText("What are we working on?")).toBeVisible();
  await page.goto(`/c/${id}`);
  await expect(page.getByText("Conversation not found")).toBeVisible();
});

test("older messages load on scroll, and the catalog jumps to a file's message", async ({ page, user }) => {
  const { id } = await newConversation(user, { title: "Long" });
  const picture = await user.upload("first.png", await makePicture(), { contentType: "image/png" });
  await user.say(id, "Question 0", { artifactIds: [picture.id] });
  for (let turn = 1; turn < 55; turn++) await user.say(id, `Question ${turn}`);
  await openChat(page, id);
  await expect(page.getByText("Question 54")).toBeInViewport();

  const firstCount = await replies(page).count();
  const oldest = page.locator(`#${await page.getByRole("article").first().getAttribute("id")}`);
  await page.getByRole("button", { name: "Earlier messages" }).scrollIntoViewIfNeeded();
  await expect.poll(() => replies(page).count()).toBeGreaterThan(firstCount);
  await expect(oldest).toBeInViewport();

  await catalog(page).getByRole("button", { name: "Options for first.png" }).click();
  await page.getByRole("menuitem", { name: "Go to its message" }).click();
  await expect(card(page, "first.png")).toBeInViewport();
  await expectPicture(card(page, "first.png"));
  await page.getByRole("button", { name: "Go to the latest message" }).click();
  await expect(page.getByText("Question 54")).toBeInViewport();
});

test("a session shows what an agent does, as it happens", async ({ page, user }) => {
  const { id } = await newConversation(user, { kind: "session", title: "Night run" });
  await page.goto(`/c/${id}`);
  await expect(page.getByText("There are no messages here yet.")).toBeVisible();
  await user.tool("create_artifact", { fileName: "notes.md", text: "# Done" }, { conversationId: id });
  await expect(card(page, "notes.md")).toBeVisible();
  await expect(catalog(page).getByText("notes.md")).toBeVisible();
  await expect(page.getByRole("button", { name: "Retry" })).toHaveCount(0);
});

test("a chat begun in a project is read-only for the project's viewers", async ({ page, app, user, context }) => {
  const project = await user.post("/api/projects", { name: "Dam" });
  const reader = await app.admin.addUser();
  await user.post(`/api/projects/${project.id}/members`, { email: reader.email, role: "viewer" });
  await page.goto(`/?projectId=${project.id}`);
  await expect(page.getByRole("main").getByRole("link", { name: "Dam" })).toBeVisible();
  await say(page, "How high is it?");

  await signIn(context, app, reader.email);
  await page.reload();
  await expect(page.getByText("You can read this conversation")).toBeVisible();
  await expect(replies(page)).toContainText("OK.");
  await expect(composer(page)).toHaveCount(0);
  await expect(page.getByRole("button", { name: /^(Edit|Retry)$/ })).toHaveCount(0);
});
