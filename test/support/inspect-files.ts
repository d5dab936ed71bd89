import { readFileSync } from "node:fs";
import path from "node:path";

export const documentFixture = (name) =>
  readFileSync(path.join(import.meta.dirname, "../../test/fixtures/documents", name));

/** Uploads a file, by default the fixture of that name, and gives functions that inspect and draw it. */
export async function uploadToRead(server, fileName, content = documentFixture(fileName)) {
  const { id } = await server.admin.upload(fileName, content);
  return {
    id,
    inspect: (selectors = {}) => server.admin.tool("inspect_artifact", { artifactId: id, ...selectors }),
    view: (name) => server.admin.request(`/api/artifacts/${id}/views/${name}`),
    async draw(options = {}) {
      const result = await server.admin.tool("render_view", { artifactId: id, ...options });
      return { ...result, png: await (await fetch(new URL(result.artifacts[0].url, server.url))).bytes() };
    },
  };
}

/** The rows of the Markdown tables in a text, as lists of cells. */
export const tableRows = (text) =>
  text
    .split("\n")
    .filter((line) => line.startsWith("| ") && !line.startsWith("| ---"))
    .map((line) => line.slice(2, -2).split(" | "));
