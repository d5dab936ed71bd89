import { randomUUID } from "node:crypto";
import sharp from "sharp";
import { catalog, expect, openChat, replies, screenshots, signIn, test } from "./support/index.ts";

// Neither is the server's, so a date that it had drawn would not match.
test.use({ timezoneId: "Pacific/Kiritimati", locale: "de-DE" });

const RICH = "```js\nlet a = 1;\n```\n\n$$x^2$$\n\n```mermaid\nflowchart LR\n  a --> b\n```";

const png = () =>
  sharp({ create: { width: 900, height: 600, channels: 3, background: "teal" } })
    .png()
    .toBuffer();

test("pages arrive as HTML with their titles, and without the controls that a role lacks", async ({
  app,
  browser,
  model,
  page,
  user,
}) => {
  const project = await user.post("/api/projects", { name: "Bridge 7" });
  const { id } = await user.post("/api/conversations", { title: "Deck <loads>", projectId: project.id });
  const file = await user.upload("deck.png", await png(), { conversationId: id });
  model.script("sound", [
    { tool: "generate_zip", input: { fileName: "all.zip", artifactIds: [file.id] } },
    `${"A line.\n\n".repeat(60)}${RICH}\n\n[The deck](${file.url}) ![deck](${file.url}) is **sound**.`,
  ]);
  await user.say(id, "Is it sound?");

  const fetched = [];
  page.on("request", (request) => request.resourceType() === "fetch" && fetched.push(new URL(request.url()).pathname));
  await openChat(page, id);
  await expect(replies(page).locator("strong")).toBeInViewport();
  await expect(catalog(page)).toContainText("deck.png");
  expect(fetched.filter((path) => /^\/api\/(me$|models$|conversations|artifacts$)/.test(path))).toEqual([]);
  await expect(catalog(page).locator("img")).toHaveCSS("opacity", "1");
  for (const drawn of [".hljs-keyword", ".katex"]) await expect(replies(page).locator(drawn)).toBeAttached();
  await screenshots(page, "served-chat");

  const viewer = await app.admin.addUser();
  await user.post(`/api/projects/${project.id}/members`, { email: viewer.email, role: "viewer" });
  await using context = await browser.newContext({ baseURL: app.url, viewport: page.viewportSize() });
  await context.route("**/_next/**/*.js", (route) => route.abort());
  await signIn(context, app, viewer.email);
  const bare = await context.newPage();
  for (const [path, title, text] of [
    ["/library", "Library", "deck.png"],
    ["/projects", "Projects", "2 members"],
    [`/projects/${project.id}`, "Bridge 7", "Deck <loads>"],
    [`/projects/${project.id}?view=files`, "Bridge 7", "deck.png"],
    [`/artifacts/${file.id}`, "deck.png", "Expires"],
    ["/admin/users", "Users", "For admins only"],
    [`/c/${id}`, "Deck <loads>", "You can read this conversation"],
  ]) {
    await bare.goto(path);
    await expect(bare).toHaveTitle(`${title} · Vitrine`);
    await expect(bare.getByRole("main")).toContainText(text);
    await expect(bare.getByRole("button", { name: /^(Send|Retry|Share|Invite)/ })).toHaveCount(0);
  }
  await expect(replies(bare).locator("strong")).toBeInViewport();
  await expect(catalog(bare)).toContainText("deck.png");
  await screenshots(bare, "served-without-script", ["light", "phone"]);
});

test("what is missing or someone else's answers 404, in the reader's theme", async ({ app, page }) => {
  const { id } = await app.admin.post("/api/conversations", { title: "Salaries" });
  await page.emulateMedia({ colorScheme: "dark" });
  for (const [path, text] of [
    [`/c/${id}`, "Conversation not found"],
    ["/c/nonsense", "Conversation not found"],
    [`/projects/${randomUUID()}`, "Project not found"],
    [`/artifacts/${randomUUID()}`, "File not found"],
    ["/s/nonsense", "This link no longer works"],
  ]) {
    const response = await page.goto(path);
    expect(response.status()).toBe(404);
    expect(await response.text()).not.toContain("Salaries");
    await expect(page.getByRole("main")).toContainText(text);
    await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  }
});

test("a share link has a title and a picture for as long as it works, and the app can be installed", async ({
  app,
  user,
}) => {
  const pictureAt = async (url) => sharp(await (await fetch(new URL(url, app.url))).bytes()).metadata();
  async function share(name, bytes) {
    const { id, url } = await user.post(`/api/artifacts/${(await user.upload(name, bytes)).id}/shares`, {});
    const [head] = (await (await fetch(url)).text()).split("</head>");
    const tag = (property) => new RegExp(`property="og:${property}" content="([^"]*)"`).exec(head)?.[1];
    expect(head).toContain("noindex");
    return { id, url, title: tag("title"), image: tag("image") };
  }
  const photo = await share("Q&A.png", await png());
  expect(photo.title).toBe("Q&amp;A.png");
  expect(await pictureAt(photo.image)).toMatchObject({ width: 512, height: 341 });
  expect(await pictureAt((await share("notes.bin", "x")).image)).toMatchObject({ format: "png", width: 512 });

  await user.request(`/api/shares/${photo.id}`, { method: "DELETE" });
  const dead = await fetch(photo.url);
  expect(dead.status).toBe(404);
  expect(await dead.text()).not.toContain("A.png");
  expect((await fetch(photo.image)).ok).toBe(false);

  expect(await (await fetch(`${app.url}/login`)).text()).toContain('rel="manifest" href="/manifest.webmanifest"');
  const { display, icons } = await (await fetch(`${app.url}/manifest.webmanifest`)).json();
  expect([display, icons.length]).toEqual(["standalone", 3]);
  for (const { src, sizes } of icons) {
    const { width, height } = await pictureAt(src);
    expect(`${width}x${height}`).toBe(sizes);
  }
});
