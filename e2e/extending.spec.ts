import { expect, test } from "@playwright/test";
import { build } from "esbuild";

const mount = `
  import { createElement } from "react";
  import { createRoot } from "react-dom/client";
  import Viewer from "./examples/extending/subtitles/subtitles-viewer";
  window.show = (mode, cues) => {
    const url = URL.createObjectURL(new Blob([JSON.stringify(cues)]));
    const source = { viewUrl: () => url };
    const host = document.body.appendChild(document.createElement("section"));
    host.ariaLabel = mode;
    createRoot(host).render(createElement(Viewer, { mode, source, onError: reportError }));
  };`;

test("the viewer in docs/extending.md shows a file, in short and in full", async ({ page }) => {
  const { outputFiles } = await build({ stdin: { contents: mount, resolveDir: "." }, bundle: true, write: false });
  await page.addScriptTag({ content: outputFiles[0].text });
  const given = [1, 2, 3, 4].map((n) => ({ time: `00:00:0${n}`, words: `Line <${n}>` }));
  const show = (mode) => page.evaluate((input) => window.show(...input), [mode, given]);
  const cues = (name) => page.getByRole("region", { name }).getByRole("listitem");

  await show("preview");
  await show("full");
  await expect(cues("preview")).toHaveCount(3);
  await expect(cues("full").last()).toHaveText("00:00:04 Line <4>");
});
