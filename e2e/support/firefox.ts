import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import puppeteer from "puppeteer-core";
import { findProgram } from "../../test/support/find-program.ts";

const executablePath = findProgram("firefox-esr", "firefox");
export const hasFirefox = Boolean(executablePath && findProgram("Xvfb"));

/** Few frames, drawn on the CPU, and no traffic of the browser's own. */
const extraPrefsFirefox = {
  "webgl.force-enabled": true,
  "gfx.webrender.software": true,
  "layout.frame_rate": 15,
  "ui.prefersReducedMotion": 1,
  "network.dns.disabled": true,
  "network.trr.mode": 5,
  "network.proxy.type": 0,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "dom.push.connection.enabled": false,
  "app.normandy.enabled": false,
  "datareporting.healthreport.uploadEnabled": false,
  "extensions.update.enabled": false,
  "media.gmp-manager.updateEnabled": false,
};

/**
 * An installed Firefox. Puppeteer drives it, since Playwright needs its own build, or a newer one than Debian's. It
 * gets a screen of its own, because it has no WebGL when it is headless.
 */
export async function launchFirefox() {
  const screen = spawn("Xvfb", ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x1000x24"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  process.once("exit", () => screen.kill());
  const [number] = await once(screen.stdout, "data");
  const env = { ...process.env, DISPLAY: `:${Number(number)}`, MOZ_ENABLE_WAYLAND: "0" };
  const defaultViewport = { width: 1360, height: 860 };
  const options = { executablePath, extraPrefsFirefox, defaultViewport, env };
  const firefox = await puppeteer.launch({ browser: "firefox", headless: false, ...options });
  firefox.process().once("exit", () => screen.kill());
  return firefox;
}

/** A new page, with the steps of a journey on it. What it logs as an error is added to `errors`. */
export async function openPage(context, errors) {
  const page = await context.newPage();
  page.on("pageerror", (error) => errors.push(String(error)));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  const see = (selector) => page.waitForSelector(selector, { visible: true, timeout: 30_000 });
  return {
    page,
    see,
    press: (selector) => page.locator(selector).click(),
    async type(selector, text) {
      await (await see(selector)).type(text);
    },
    async visit(url) {
      await page.goto(url);
      await page.waitForSelector("next-route-announcer");
    },
    async screenshot(name) {
      const folder = process.env.SCREENSHOTS;
      if (folder) await page.screenshot({ path: path.join(folder, `firefox-${name}.png`) });
    },
  };
}
