import { createSocket } from "node:dgram";
import { once } from "node:events";
import { createServer } from "node:net";
import { expect, screenshots, test } from "./support/index.ts";
import { openFile } from "./support/open-file.ts";

const BLOCKED = /Content Security Policy|CSP violation|sandboxed frame|allowlist/i;

const innerPage = (page) => page.frameLocator("iframe").frameLocator("iframe");

/** Stands in for the network, on loopback, and notes which protocols reach it. */
async function startListener() {
  const heard = new Set();
  const tcp = createServer((socket) => heard.add("tcp") && socket.destroy()).listen(0, "127.0.0.1");
  const udp = createSocket("udp4", () => heard.add("udp")).bind(0, "127.0.0.1");
  await Promise.all([once(tcp, "listening"), once(udp, "listening")]);
  return {
    heard,
    url: `http://127.0.0.1:${tcp.address().port}/`,
    stun: `stun:127.0.0.1:${udp.address().port}`,
    close: () => [tcp.close(), udp.close()],
  };
}

const script = (code) => `<script>${code}</script>`;
const waysOut = {
  "an image": ({ url }) => `<link rel="preconnect" href="${url}"><img src="${url}">`,
  "a frame": ({ url }) => `<iframe src="${url}"></iframe>`,
  "a fetch": ({ url }) => script(`fetch("${url}", { mode: "no-cors" }).catch(() => {})`),
  "a new window": ({ url }) => script(`open("${url}")`),
  navigation: ({ url }) => script(`location = "${url}"`),
  WebRTC: ({ stun }) =>
    script(`try {
      window.peer = new RTCPeerConnection({ iceServers: [{ urls: "${stun}" }] });
      peer.createDataChannel("data");
      peer.setLocalDescription().catch(() => {});
    } catch {}`),
};

test("an HTML page runs its own script, styles, storage and links", async ({ page, user }) => {
  const html = `<style>h1 { color: teal }</style><h1>Counter</h1><a href="#end">Down</a> <a href="/library">Away</a>
    <button onclick="localStorage.setItem('n', +localStorage.getItem('n') + 1); this.textContent = localStorage.getItem('n')">0</button>
    <p id="end" style="margin-top: 3000px">The end</p>`;
  await openFile(page, user, "counter.html", html);
  const inner = innerPage(page);
  await expect(inner.getByRole("heading")).toHaveCSS("color", "rgb(0, 128, 128)");
  await inner.getByRole("button").dblclick();
  await inner.getByRole("link", { name: "Away" }).click();
  await expect(inner.getByRole("button")).toHaveText("2");
  await screenshots(page, "html", ["dark"]);
  await inner.getByRole("link", { name: "Down" }).click();
  await expect(inner.getByText("The end")).toBeInViewport();
  await page.getByRole("button", { name: "Run again" }).click();
  await expect(inner.getByRole("button")).toHaveText("0");
});

test("an HTML page has no rights on our origin", async ({ page, user, app, allowedErrors }) => {
  allowedErrors.push(BLOCKED);
  const html = `<output></output><script type="module">
    const attempts = {
      cookie: () => document.cookie,
      parent: () => parent.document,
      top: () => top.document,
      api: () => fetch("${app.url}/api/me", { mode: "no-cors" }),
    };
    const allowed = [];
    for (const [name, attempt] of Object.entries(attempts)) await Promise.try(attempt).then(() => allowed.push(name), () => {});
    document.querySelector("output").textContent = "origin " + origin + ", allowed: [" + allowed + "]";
  </script>`;
  await openFile(page, user, "page.html", html);
  await expect(innerPage(page).locator("output")).toHaveText("origin null, allowed: []");
});

for (const [way, htmlFor] of Object.entries(waysOut)) {
  test(`an HTML page cannot reach the network by ${way}`, async ({ browser, page, user, app, allowedErrors }) => {
    allowedErrors.push(BLOCKED);
    const [guarded, control] = [await startListener(), await startListener()];
    try {
      const hasRun = page.waitForEvent("console", (message) => message.text() === "running");
      await openFile(page, user, "page.html", script('console.log("running")') + htmlFor(guarded));
      await hasRun;

      // The same page, started later outside the sandbox, is heard: so the silence means something.
      const unguarded = await browser.newContext();
      const plain = await unguarded.newPage();
      await plain.goto(`${app.url}/api/health`);
      await plain.evaluate((html) => document.write(html), htmlFor(control));
      await expect.poll(() => control.heard.size).toBeGreaterThan(0);
      await unguarded.close();
      expect([...guarded.heard]).toEqual([]);
      await expect(page.getByRole("button", { name: "Run again" })).toBeEnabled();
    } finally {
      guarded.close();
      control.close();
    }
  });
}
