import { composer, expect, openChat, replies, screenshots, send, test } from "./support/index.ts";

test("a lost answer and a failed reply repeat no work, and a result's notes are in sight", async ({
  page,
  model,
  user,
  allowedErrors,
}) => {
  const rows = [
    ["Item", "Cost"],
    ["Steel", 1200],
    ["Steel", 300],
    ["Glass", 950],
    ["Paint", null],
  ];
  const outcomes = [{ error: { message: "Overloaded", type: "invalid_request_error" }, status: 400 }, "Here it is."];
  model.script("Chart", [
    { tool: "generate_chart", input: { type: "bar", title: "Costs", rows } },
    () => outcomes.shift(),
  ]);
  allowedErrors.push(/ERR_CONNECTION_RESET/);
  let posts = 0;
  await page.route("**/messages", async (route) => {
    if (route.request().method() !== "POST" || ++posts > 1) return route.fallback();
    await route.fetch();
    await route.abort("connectionreset");
  });

  await openChat(page);
  const reply = await send(page, "Chart the costs");
  await reply.getByRole("button", { name: "Try again" }).click();
  await expect(replies(page)).toHaveText([/Here it is\./]);
  await expect(composer(page)).toHaveValue("");
  await expect(reply.getByRole("list", { name: "Notes on this result" })).toBeVisible();
  expect(posts).toBe(2);
  expect((await user.get("/api/artifacts")).artifacts).toHaveLength(1);
  await screenshots(page, "tool-notes");

  await page.reload();
  await expect(page.getByRole("paragraph").filter({ hasText: "Chart the costs" })).toHaveCount(1);
  await expect(reply.locator('[data-tool="generate_chart"]')).toHaveCount(1);
});
