import { renderToStaticMarkup } from "react-dom/server";
import { expect, test, vi } from "vitest";
import { FencesContext } from "./fences";
import Markdown from "./markdown";

// Fences are drawn only in the browser, which this stands in for.
vi.mock("@/lib/client/use-is-hydrated", () => ({ useIsHydrated: () => true }));
vi.stubGlobal("location", { origin: "http://localhost" });

const ID = "0b7e4c1a-5f0e-4d57-9d0c-3a1f6f1f2a10";
const fences = new Map([["mermaid", ({ complete }) => (complete ? "drawn" : "waiting")]]);
const html = (text, props = {}) =>
  renderToStaticMarkup(
    <FencesContext value={fences}>
      <Markdown {...props}>{text}</Markdown>
    </FencesContext>,
  );

test.each([
  [
    "# A\n\n**b** *c* ~~d~~ ~e~ `f`",
    '<h1>A</h1><p dir="auto"><strong>b</strong> <em>c</em> <s>d</s> ~e~ <code>f</code></p>',
  ],
  ["3. a\n4. b", '<ol start="3"><li>a</li><li>b</li></ol>'],
  ["- [x] a", 'aria-label="Done" checked=""/> a</li>'],
  ["|a|\n|-:|\n|1|", '<td style="text-align:right">1</td>'],
  ["**要点：**次へ", "<strong>要点：</strong>"],
  ["$5 and $10", "$5 and $10"],
  ["<img src=x onerror=alert(1)>", "&lt;img src=x onerror=alert(1)&gt;"],
  ["(www.example.com/a?b=1).", '(<a href="https://www.example.com/a?b=1"'],
  ["See WWW.example.co.uk.", ">WWW.example.co.uk</a>."],
  ["notes.md, www.txt and /var/www.old.d", ">notes.md, www.txt and /var/www.old.d<"],
  ["[a](vscode://open)", "<span>a</span>"],
  [`[a](artifact:${ID})`, `href="/artifacts/${ID}"`],
])("%j is drawn as %s", (text, expected) => {
  expect(html(text)).toContain(expected);
});

test("only our own pictures load, and only where pictures are allowed", () => {
  expect(html(`![a](artifact:${ID})`, { allowImages: true })).toContain(`<img src="/api/artifacts/${ID}"`);
  expect(html(`![a](artifact:${ID})`)).not.toContain("<img");
  expect(html("![a](https://example.com/a.png)", { allowImages: true })).not.toContain("<img");
});

test("a footnote's mark leads to its text", () => {
  const page = html("a[^n]\n\n[^n]: Because.");
  expect(page).toContain(`<li id="${/href="#([^"]+)"/.exec(page)[1]}"><p dir="auto">Because.`);
});

test("a fence is drawn once it is closed, or the reply has ended", () => {
  expect(html("```mermaid\ngraph", { streaming: true })).toBe("waiting");
  expect(html("- a\n  ```mermaid\n  graph", { streaming: true })).toContain("waiting");
  expect(html("```mermaid\ngraph\n```", { streaming: true })).toBe("drawn");
  expect(html("```mermaid\ngraph\n```\n\n```mermaid\ng", { streaming: true })).toBe("drawnwaiting");
  expect(html("```mermaid\ngraph")).toBe("drawn");
});
