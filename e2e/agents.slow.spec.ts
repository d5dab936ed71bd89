import { modeller } from "../examples/modeller/modeller.ts";
import { solver } from "../examples/solver/solver.ts";
import { startSdkAgent } from "../test/support/sdk-agent.ts";
import {
  test as base,
  card,
  catalog,
  composer,
  expect,
  expectAccessibleInBothThemes,
  openChat,
  replies,
  say,
  screenshots,
  send,
} from "./support/index.ts";

const test = base.extend({
  /** Registers an agent that is listening, for this test only. */
  async register({ app }, use) {
    const agents = [];
    await use(async (name, agent) => {
      agents.push(agent);
      await app.admin.post("/api/admin/agents", { name, url: agent.url });
      return agent;
    });
    for (const { id } of (await app.admin.get("/api/admin/agents")).agents) {
      await app.admin.delete(`/api/admin/agents/${id}`);
    }
    for (const agent of agents) await agent.close();
  },
});

test("with no model, @name works and questions are answered", async ({ page, app, register }, testInfo) => {
  test.slow();
  await app.restart({ env: { OPENAI_BASE_URL: "", OPENAI_API_KEY: "" } });
  const env = { Artifacts__CacheDir: testInfo.outputPath("cache") };
  for (const agent of [modeller, solver]) await register(agent.name, await agent.listen({ env }));
  await openChat(page);
  await expect(page.getByText("No model is set up")).toBeVisible();
  await page.getByRole("button", { name: "Ask @solver" }).click();
  await expect(composer(page)).toHaveValue("@solver ");
  await composer(page).fill("@mod");
  await expect(page.getByRole("option", { name: /@modeller/ })).toBeVisible();
  await screenshots(page, "agents-mention");
  await composer(page).press("Enter");
  await expect(composer(page)).toHaveValue("@modeller ");

  await expect(await say(page, "@modeller A building")).toContainText("How long and how wide");
  await screenshots(page, "agents-question");
  await expectAccessibleInBothThemes(page);
  await page.getByRole("button", { name: "Cancel the task" }).click();
  await expect(replies(page).last()).toContainText("The task is cancelled.");

  await expect(await say(page, "@modeller A vessel with a 120 mm wall")).toContainText("What size is the vessel?");
  await expect(await say(page, "Diameter 2 m, height 4 m")).toContainText("Modelled the vessel");
  await expect(page.getByText("has a question")).toBeHidden();
});

test("the trail shows live and after a reload, and Stop cancels the task", async ({ page, register }) => {
  const [second, end] = [Promise.withResolvers(), Promise.withResolvers()];
  async function script({ start, status, artifact }) {
    start();
    status("working", "Meshing the wall");
    artifact({ name: "mesh-quality.json", parts: [{ data: { worstAspectRatio: 3.2 } }] }, { lastChunk: true });
    await second.promise;
    status("working", "Solving step 1 of 40");
    await end.promise;
  }
  const agent = await register("slow", await startSdkAgent({ script }));
  const trail = page.getByRole("list", { name: "Progress" }).getByRole("listitem");
  await openChat(page);
  await send(page, "@slow Solve it");
  await expect(trail).toHaveText(["Meshing the wall"]);
  await expect(catalog(page).getByText("mesh-quality.json")).toBeVisible();

  await page.reload();
  await expect(trail).toHaveText(["Meshing the wall"]);
  second.resolve();
  await expect(trail).toHaveText(["Meshing the wall", "Solving step 1 of 40"]);
  await screenshots(page, "agents-trail");

  await page.getByRole("button", { name: "Stop", exact: true }).click();
  await expect.poll(() => agent.cancelled.length).toBe(1);
  await expect(replies(page).last()).toHaveAttribute("aria-busy", "false");
  await expect(card(page, "mesh-quality.json")).toBeVisible();
  await screenshots(page, "agents-stopped", ["light"]);
  end.resolve();
});

test("a task goes on through a kill, and a person who has left is told", { tag: "@slow" }, async ({
  page,
  app,
  register,
  allowedErrors,
}) => {
  test.slow();
  allowedErrors.push(/net::ERR_/, /status of 503/);
  const [second, end] = [Promise.withResolvers(), Promise.withResolvers()];
  async function script({ start, status, artifact }) {
    start();
    status("working", "Meshing the wall");
    await second.promise;
    status("working", "Solving");
    await end.promise;
    artifact({ name: "peak.json", parts: [{ data: { mpa: 412 } }] }, { lastChunk: true });
    status("completed", "The peak is 412 MPa.");
  }
  await register("slow", await startSdkAgent({ script }));
  const trail = page.getByRole("list", { name: "Progress" }).getByRole("listitem");
  await openChat(page);
  await send(page, "@slow Solve the vessel");
  await expect(trail).toHaveText(["Meshing the wall"]);
  // After a reload, what shows has been saved.
  await page.reload();
  await expect(trail).toHaveText(["Meshing the wall"]);

  await app.restart({ signal: "SIGKILL" });
  second.resolve();
  await expect(trail).toHaveText(["Meshing the wall", "Solving"], { timeout: 45_000 });
  await page.getByRole("link", { name: "Library" }).click();
  await expect(page.getByRole("heading", { name: "Library" })).toBeVisible();
  end.resolve();
  const notice = page.getByRole("status").filter({ hasText: "@slow has finished" });
  await expect(notice).toBeVisible({ timeout: 20_000 });
  await screenshots(page, "agents-notice");
  await expectAccessibleInBothThemes(page);

  await notice.getByRole("link").click();
  await expect(replies(page).last()).toContainText("The peak is 412 MPa.");
  await expect(card(page, "peak.json")).toBeVisible();
  await screenshots(page, "agents-resumed", ["light"]);
  await expect.poll(async () => (await (await page.request.get("/api/task-notices")).json()).notices).toEqual([]);
});

test("a failure is told once, beside what had been delivered", async ({ page, register }) => {
  function script({ start, status, artifact }) {
    start();
    artifact({ name: "log.md", parts: [{ text: "Step 1 diverged." }] });
    status("failed", "The mesh is inverted.");
  }
  await register("frail", await startSdkAgent({ version: "0.3", script }));
  await openChat(page);
  const reply = await say(page, "@frail Solve it");
  await screenshots(page, "agents-failed", ["light"]);
  await expect(reply.getByText("@frail failed: The mesh is inverted.")).toHaveCount(1);
  await expect(card(page, "log.md")).toContainText("Step 1 diverged.");
});

test("the person is asked before a file from elsewhere is sent", async ({ page, user, model, register }) => {
  const script = ({ reply }) => reply([{ text: "The sums agree." }, { data: { rows: 2 } }]);
  const agent = await register("auditor", await startSdkAgent({ script }));
  const { id } = await user.upload("payroll.csv", "name,pay\nA,1\n");
  const call = { tool: "agent__auditor", input: { message: "Check the sums", artifactIds: [id] } };
  model.script("audit", [call, "I have asked for your approval."]);
  await openChat(page);
  await say(page, "Have the payroll audited");

  const request = page.getByRole("article", { name: "Ask @auditor" });
  await expect(request).toContainText('"payroll.csv" is not from this conversation');
  await screenshots(page, "agents-approval");
  expect(agent.received).toEqual([]);
  await request.getByRole("button", { name: "Approve" }).click();
  await expect(request).toContainText("The sums agree.");
  await expect(catalog(page).getByText("auditor-result.json")).toBeVisible();
  await screenshots(page, "agents-approved", ["light"]);
});

test.describe("an admin", () => {
  test.use({ role: "admin" });

  test("adds an agent, sees its card and health, and removes it", async ({ page }) => {
    const agent = await modeller.listen();
    await page.goto("/admin/agents");
    await expect(page.getByText("No agents yet")).toBeVisible();
    await page.getByRole("button", { name: "Add agent" }).click();
    const dialog = page.getByRole("dialog");
    await dialog.getByLabel("Name").fill("my modeller");
    await dialog.getByLabel("URL", { exact: true }).fill(agent.url);
    await dialog.getByRole("button", { name: "Add" }).click();
    await expect(dialog.getByRole("alert")).toContainText("letters and digits");
    await screenshots(page, "agents-dialog");
    await dialog.getByLabel("Name").fill("modeller");
    await dialog.getByRole("button", { name: "Add" }).click();

    const section = page.getByRole("region", { name: "@modeller" });
    await expect(section.getByRole("list", { name: "Skills" })).toContainText("Model a vessel");
    await screenshots(page, "agents-admin");
    await agent.close();
    await section.getByRole("button", { name: "Check modeller now" }).click();
    await expect(section.getByRole("alert")).toContainText("could not be reached");
    await expectAccessibleInBothThemes(page);
    await section.getByRole("button", { name: "Remove modeller" }).click();
    await page.getByRole("button", { name: "Remove", exact: true }).click();
    await expect(page.getByText("No agents yet")).toBeVisible();
  });
});
