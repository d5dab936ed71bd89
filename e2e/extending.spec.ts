import { expect, test } from "@playwright/test";
import { build } from "esbuild";

const mount = `
  import { createElement } from "react";
  import { createRoot } from "react-dom/client";
  import { subtitles } from "./examples/extending/subtitles";
  window.show = async (artifact, mode, text) => {
    if (!subtitles.accepts(artifact)) return false;
    const source = { fileUrl: URL.createObjectURL(new Blob([text])) };
    const host = document.body.appendChild(document.createElement("section"));
    host.ariaLabel = mode;
    createRoot(host).render(createElement(await subtitles.load(), { artifact, mode, source, onError: reportError }));
    return true;
  };`;

test("the viewer in docs/extending.md shows a file, in short and in full", async ({ page }) => {
  const { outputFiles } = await build({ stdin: { contents: mount, resolveDir: "." }, bundle: true, write: false });
  await page.addScriptTag({ content: outputFiles[0].text });
  const text = [1, 2, 3, 4].map((n) => `${n}\r\n00:00:0${n},000 --> 00:00:0${n},900\r\nLine <${n}>\r\n`).join("\r\n");
  const show = (fileName, mode) =>
    page.evaluate((input) => window.show(...input), [{ fileName, sizeBytes: text.length }, mode, text]);
  const cues = (name) => page.getByRole("region", { name }).getByRole("listitem");

  expect(await show("film.txt", "full")).toBe(false);
  await show("film.SRT", "preview");
  await show("film.SRT", "full");
  await expect(cues("preview")).toHaveCount(3);
  await expect(cues("full").last()).toHaveText("00:00:04 Line <4>");
});
