import { existsSync, globSync, readdirSync, readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { handlerOf } from "./handler-of";
import { routes } from "./routes";

/** Next allows one name for the dynamic segment of a folder, so one that is already there is used again. */
function fileFor(path) {
  let folder = "app";
  for (const segment of path.split("/").slice(1)) {
    const dynamic = existsSync(folder) ? readdirSync(folder).find((name) => name.startsWith("[")) : undefined;
    folder += `/${segment.startsWith("{") ? (dynamic ?? `[${segment.slice(1, -1)}]`) : segment}`;
  }
  return `${folder}/route.ts`;
}

const wanted = [...new Set(routes.flatMap((route) => handlerOf(route) ?? []))].map((endpoint) => {
  const [method, path] = endpoint.split(" ");
  return `${fileFor(path)}: export const ${method} = handler("${endpoint}");`;
});
const written = globSync("app/api/**/route.ts").flatMap((file) =>
  (readFileSync(file, "utf8").match(/^export .*/gm) ?? ["(no export)"]).map((line) => `${file}: ${line}`),
);

it("every route has its handler under app/api", () => {
  const advice = 'Write each line into its file, below `import { handler } from "@/lib/next/handler";`';
  expect(wanted.filter((line) => !written.includes(line)).join("\n"), advice).toBe("");
});

it("every handler has a route that production sends to it", () => {
  const advice = "Remove these lines: their route is gone, has another path, or stays ahead of Next";
  expect(written.filter((line) => !wanted.includes(line)).join("\n"), advice).toBe("");
});

it.each([
  ["GET /api/artifacts", true],
  ["POST /api/tools/{name}", true],
  ["GET /api/conversations/{id}/messages", true],
  ["GET /api/artifacts/{id}/views/table", true],
  ["POST /api/artifacts", false],
  ["HEAD /api/uploads/{id}", false],
  ["GET /api/artifacts/{id}", false],
  ["GET /api/artifacts/{id}/views/thumbnail", false],
  ["POST /api/conversations/{id}/messages", false],
])("%s goes through Next: %s", (name, throughNext) => {
  const route = routes.find(({ method, path }) => `${method} ${path}` === name);
  expect(handlerOf(route) !== undefined).toBe(throughNext);
});
