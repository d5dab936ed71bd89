import { route } from "../route";

// An HTML artifact runs in a frame inside this one. A policy cannot stop a document from navigating itself to an
// address with data in it, but its parent's can, so this page is that parent. The inner frame inherits the policy.
const POLICY = [
  "sandbox allow-scripts allow-forms",
  "default-src 'none'",
  "script-src 'unsafe-inline' 'unsafe-eval' data: blob:",
  "style-src 'unsafe-inline' data: blob:",
  "img-src data: blob:",
  "media-src data: blob:",
  "font-src data: blob:",
  "connect-src data: blob:",
  "form-action 'none'",
  "frame-ancestors 'self'",
].join("; ");

/**
 * Keeps ordinary pages working: `#` links scroll, other links do nothing, and storage lasts while the page does.
 * WebRTC is hidden because Chromium 156 crashes a frame that uses it under `Connection-Allowlist`.
 */
const PRELUDE = `<base href="about:srcdoc"><script>
delete window.RTCPeerConnection;
delete window.webkitRTCPeerConnection;
addEventListener("click", (event) => {
  if (event.target.closest?.('a[href]:not([href^="#"], [href^="javascript:"])')) event.preventDefault();
});
for (const name of ["localStorage", "sessionStorage"]) {
  const items = new Map();
  Object.defineProperty(window, name, { value: {
    getItem: (key) => items.get(String(key)) ?? null,
    setItem: (key, value) => void items.set(String(key), String(value)),
    removeItem: (key) => void items.delete(String(key)),
    clear: () => items.clear(),
    key: (index) => [...items.keys()][index] ?? null,
    get length() { return items.size; },
  } });
}
</script>`;

const PAGE = `<!doctype html>
<html lang="en">
<title>Sandbox</title>
<style>html, body, iframe { display: block; width: 100%; height: 100%; margin: 0; border: 0 }</style>
<iframe title="Page" sandbox="allow-scripts allow-forms"></iframe>
<script>
addEventListener("message", ({ source, data }) => {
  if (source !== parent || typeof data !== "string") return;
  document.querySelector("iframe").srcdoc = ${JSON.stringify(PRELUDE).replaceAll("<", "\\u003c")} + data;
});
</script>`;

export const htmlFrameRoute = route({
  method: "GET",
  path: "/api/html-frame",
  summary: "An empty sandbox, to which the viewer posts an HTML artifact",
  access: "public",
  produces: ["text/html"],
  handle: () =>
    new Response(PAGE, {
      headers: {
        "Content-Type": "text/html; charset=utf-8",
        "Content-Security-Policy": POLICY,
        // For what a content security policy does not cover: WebRTC, and connections opened ahead of use.
        "Connection-Allowlist": "()",
        "X-DNS-Prefetch-Control": "off",
        "Referrer-Policy": "no-referrer",
        "X-Content-Type-Options": "nosniff",
      },
    }),
});
