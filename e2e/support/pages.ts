import path from "node:path";
import { AxeBuilder } from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { signIn as openSession } from "../../test/support/api-client.ts";

/** Signs a browser context in, in place of whoever it was. */
export async function signIn(context, app, email, password) {
  const { cookie } = await openSession(app.url, email, password);
  const cookies = cookie.split("; ").map((pair) => /^([^=]+)=(.*)$/.exec(pair));
  await context.addCookies(cookies.map(([, name, value]) => ({ name, value, url: app.url, httpOnly: true })));
}

/** Next adds its announcer once React has taken the page over. Anything that is no page of ours passes at once. */
export function untilHydrated(page) {
  return page.waitForFunction(
    () => !document.querySelector("script[src^='/_next/']") || document.querySelector("next-route-announcer"),
  );
}

/** Fails on what axe rates serious or critical. */
export async function expectAccessible(page) {
  // Something that is still fading in has too little contrast. A change of theme starts its fades a frame later, and
  // an inherited colour starts more as each ends.
  await page.evaluate(async () => {
    const willEnd = (animation) => animation.effect.getComputedTiming().iterations !== Number.POSITIVE_INFINITY;
    for (let quietFrames = 0; quietFrames < 2; ) {
      await new Promise(requestAnimationFrame);
      const fading = document.getAnimations().filter((one) => one.playState === "running" && willEnd(one));
      for (const animation of fading) animation.finish();
      quietFrames = fading.length > 0 ? 0 : quietFrames + 1;
    }
  });
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().options({ iframes: false }).analyze();
  const grave = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  const found = grave.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}\n${node.failureSummary}`));
  expect.soft(found, "accessibility violations").toEqual([]);
}

export async function expectAccessibleInBothThemes(page) {
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme });
    await expectAccessible(page);
  }
}

/** With SCREENSHOTS set to a folder, saves `{name}-{look}.png` there for each of the looks. */
export async function screenshots(page, name, looks = ["light", "dark", "phone"]) {
  if (!process.env.SCREENSHOTS) return;
  const viewport = page.viewportSize();
  for (const look of looks) {
    await page.emulateMedia({ colorScheme: look === "dark" ? "dark" : "light" });
    if (look === "phone") await page.setViewportSize({ width: 390, height: 800 });
    await page.waitForTimeout(400);
    await page.screenshot({ path: path.join(process.env.SCREENSHOTS, `${name}-${look}.png`), animations: "disabled" });
    await page.setViewportSize(viewport);
  }
  await page.emulateMedia({ colorScheme: "light" });
}

/** Checks the page with axe in the light and the dark theme, and takes its screenshots. */
export async function expectInBothThemes(page, name) {
  await expectAccessibleInBothThemes(page);
  await screenshots(page, name);
}
