import { catalog, composer, expect, openChat, test } from "./support/index.ts";

const options = (page) => catalog(page).getByRole("button", { name: "Options for notes.bin" });
const item = (page, name) => page.getByRole("menuitem", { name });

test.beforeEach(async ({ page, user }) => {
  const { id } = await user.post("/api/conversations", { title: "Survey" });
  const notes = await user.upload("notes.bin", "Borehole 7");
  await user.say(id, "Here it is", { artifactIds: [notes.id] });
  await openChat(page, id);
});

test("a closed menu leaves the focus where it has gone since", async ({ page }) => {
  await options(page).click();
  // The menu restores the focus from a timer. This moves it after the menu has gone and before that timer.
  await item(page, "Pin to keep").evaluate(
    async (choice, next) => {
      const removed = new Promise((resolve) => {
        const observer = new MutationObserver(() => choice.isConnected || resolve());
        observer.observe(document.body, { childList: true });
      });
      choice.click();
      await removed;
      next.focus();
    },
    await composer(page).elementHandle(),
  );
  await expect(catalog(page).getByRole("listitem")).toContainText("Pinned");
  await expect(composer(page)).toBeFocused();
});

test("Escape gives the focus back to a menu's button, also after a click elsewhere closed it", async ({ page }) => {
  await options(page).click();
  await composer(page).click();
  await expect(page.getByRole("menu")).toBeHidden();

  await options(page).click();
  await page.getByRole("menu").press("Escape");
  await expect(options(page)).toBeFocused();
});

test("a dialog that a menu opened gives the focus back to the menu's button", async ({ page }) => {
  await options(page).click();
  await item(page, "Delete").press("Enter");
  await page.getByRole("dialog").getByRole("button", { name: "Cancel" }).press("Enter");
  await expect(options(page)).toBeFocused();
});

test("going to a file's message takes the focus there", async ({ page }) => {
  await options(page).click();
  await item(page, "Go to its message").click();
  await expect(page.locator(":focus")).toContainText("Here it is");
});
