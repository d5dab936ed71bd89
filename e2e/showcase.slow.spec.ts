import { execFileSync } from "node:child_process";
import { hash } from "node:crypto";
import { modeller } from "../examples/modeller/modeller.ts";
import { solver } from "../examples/solver/solver.ts";
import {
  card,
  catalog,
  download,
  expect,
  expectAccessible,
  openChat,
  say,
  screenshots,
  test,
} from "./support/index.ts";

const stops = [];
test.beforeAll(async ({ app }, testInfo) => {
  for (const agent of [modeller, solver]) {
    const { url, close } = await agent.listen({ env: { Artifacts__CacheDir: testInfo.outputPath("cache") } });
    const { id } = await app.admin.post("/api/admin/agents", { name: agent.name, url });
    stops.push(close, () => app.admin.delete(`/api/admin/agents/${id}`));
  }
});
test.afterAll(() => Promise.all(stops.splice(0).map((stop) => stop())));

/** A file's id, found as a model would find it: in this turn's last results, or else in the prompt's catalog. */
function idOf({ messages }, fileName) {
  const results = messages.slice(messages.findLastIndex(({ role }) => role === "user"));
  const made = results.flatMap(({ role, content }) => (role === "tool" && JSON.parse(content).artifacts) || []);
  const listed = messages[0].content.split("\n").flatMap((line) => (line.startsWith("{") ? JSON.parse(line) : []));
  return (
    made.findLast((file) => file.fileName === fileName)?.id ??
    listed.findLast(({ name }) => name === fileName).artifact_id
  );
}

const lastResult = ({ messages }) => JSON.parse(messages.findLast(({ role }) => role === "tool").content);
const slowly = { timeout: 90_000 };
const files = ["vessel.ifc", "bill-of-quantities.json", "heat.exo", "history.csv", "report.pdf"];

test("modeller, solver, report and ZIP in one chat, and again after a restart", async ({ page, app, user, model }) => {
  test.setTimeout(300_000);
  const prompts = [];
  const solve = (message) => (request) => ({
    tool: "agent__solver",
    input: { message, artifactIds: [idOf(request, "bill-of-quantities.json")] },
  });
  const reportAndZip = (fileName) => [
    (request) => ({
      tool: "generate_document",
      input: { title: "Vessel heat-up", body: lastResult(request).text, fileName: "report.pdf" },
    }),
    (request) => ({ tool: "generate_zip", input: { fileName, artifactIds: files.map((name) => idOf(request, name)) } }),
    (request) => {
      prompts.push(JSON.stringify(request.messages));
      return "The model, the results and the report are in the archive.";
    },
  ];
  const vessel = "A vessel with diameter 2 m, height 4 m and a 120 mm wall";
  model.script("Model a vessel", [
    { tool: "agent__modeller", input: { message: vessel } },
    solve("Fill it with oil at 300 °C for 30 min"),
    ...reportAndZip("study.zip"),
  ]);
  model.script("500 °C", [solve("Fill it with oil at 500 °C for 30 min"), ...reportAndZip("hotter.zip")]);

  /** Downloads an archive from its card, and reads it with programs that are not ours. */
  async function unpack(fileName) {
    const { path } = await download(page, card(page, fileName).getByRole("link", { name: /^Download/ }));
    const read = (name) => execFileSync("unzip", ["-p", path, name], { maxBuffer: 2 ** 26 });
    const report = String(execFileSync("pdftotext", ["-", "-"], { input: read("report.pdf") }));
    const insideCelsius = Number(String(read("history.csv")).trim().split("\n").at(-1).split(",")[1]);
    expect(report).toContain(`${insideCelsius.toFixed(1)} °C inside`);
    return { insideCelsius, hashes: Object.fromEntries(files.map((name) => [name, hash("sha256", read(name))])) };
  }

  await openChat(page);
  await say(page, "Model a vessel 2 m across and 4 m tall, heat it with oil at 300 °C, and send me a report.", slowly);
  for (const name of files) await expect(catalog(page).getByText(name, { exact: true })).toBeVisible();
  const citation = card(page, "Numerical Heat Transfer and Fluid Flow");
  await citation.scrollIntoViewIfNeeded();
  await expect(citation).toContainText("S. V. Patankar");
  for (const name of ["vessel.ifc", "heat.exo"]) {
    await card(page, name).scrollIntoViewIfNeeded();
    await expect(card(page, name).locator("canvas")).toBeVisible(slowly);
    await screenshots(page, `showcase-${name}`);
  }
  await expectAccessible(page);
  const first = await unpack("study.zip");
  const { artifacts } = await user.get("/api/artifacts");
  const stored = (name) => artifacts.find(({ fileName }) => fileName === name);
  for (const name of files) expect(first.hashes[name]).toBe(hash("sha256", await user.download(stored(name).id)));

  const address = page.url();
  await page.goto("about:blank");
  await app.restart();
  await openChat(page, address.split("/").at(-1));
  await say(page, "Now with oil at 500 °C.", slowly);
  const second = await unpack("hotter.zip");
  expect(second.hashes["vessel.ifc"]).toBe(first.hashes["vessel.ifc"]);
  // Conduction is linear in the rise over the ambient 20 °C.
  expect((second.insideCelsius - 20) / (first.insideCelsius - 20)).toBeCloseTo(480 / 280, 3);
  const [mesh] = (await user.get("/api/artifacts?kind=exodus")).artifacts;
  expect(mesh).toMatchObject({ producerAgentId: "solver", derivedFrom: [stored("bill-of-quantities.json").id] });

  expect(prompts).toHaveLength(2);
  for (const prompt of prompts) expect(prompt).not.toMatch(/ISO-10303|token=|[\w+/]{200}/);
});

test("the two messages of the README need no model", async ({ page, app }) => {
  test.slow();
  await app.restart({ env: { OPENAI_BASE_URL: "", OPENAI_API_KEY: "" } });
  await openChat(page);
  await say(page, "@modeller A vessel with diameter 2 m, height 4 m and a 120 mm wall");
  await expect(await say(page, "@solver Fill it with oil at 300 °C for 30 min")).toContainText("After 1800 s");

  await page.getByRole("button", { name: "Open heat.exo" }).first().click();
  const viewer = page.getByLabel("Viewer", { exact: true });
  await expect(viewer.getByRole("application")).toHaveAttribute("aria-busy", "false", slowly);
  await page.getByRole("article").first().scrollIntoViewIfNeeded();
  await expect(card(page, "vessel.ifc").locator("canvas")).toBeVisible(slowly);
  await screenshots(page, "showcase", ["dark", "light"]);
});
