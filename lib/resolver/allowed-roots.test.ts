import { mkdir, mkdtemp, realpath, rm, symlink, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { resolveLocalFile } from "./allowed-roots";
import { checkUriRights } from "./uri-rights";

let base;
beforeAll(async () => {
  base = await realpath(await mkdtemp(path.join(tmpdir(), "vitrine-roots-")));
  for (const file of ["runs/a b.e", "runs/..odd", "runs/mine/m.e", "runs/data/key", "runs-private/b.e"]) {
    await mkdir(path.dirname(path.join(base, file)), { recursive: true });
    await writeFile(path.join(base, file), file);
  }
  await symlink(path.join(base, "runs-private"), path.join(base, "runs/out"));
  await symlink(path.join(base, "runs/a b.e"), path.join(base, "runs/mine/link.e"));
  await symlink(path.join(base, "runs"), path.join(base, "root-link"));
});
afterAll(() => rm(base, { recursive: true }));

const resolve = (file, allowedRoots = [path.join(base, "root-link")]) =>
  resolveLocalFile(`file://${base}/${file}`, { allowedRoots, forbiddenRoots: [path.join(base, "runs/data")] });

test.each([
  ["runs/a%20b.e", "runs/a b.e"],
  ["runs/mine/link.e", "runs/a b.e"],
  ["runs/..odd", "runs/..odd"],
])("%s is read in place", async (file, real) => expect(await resolve(file)).toBe(path.join(base, real)));

test.each([
  ["runs-private/b.e", "forbidden"],
  ["runs/../runs-private/b.e", "forbidden"],
  ["runs/%2e%2e/runs-private/b.e", "forbidden"],
  ["runs/out/b.e", "forbidden"],
  ["runs/out/missing.e", "forbidden"],
  ["runs/data/key", "forbidden"],
  ["runs/missing.e", "unreadable_file"],
  ["runs/mine", "unreadable_file"],
])("%s is refused as %s", (file, code) => expect(resolve(file)).rejects.toMatchObject({ code }));

test("with no root set, every file is refused", async () => {
  await expect(resolve("runs/a%20b.e", [])).rejects.toThrow("Artifacts__FileAllowedRoots");
});

test.each([
  ["https://example.test/a", true],
  ["s3://runs/a.e", true],
  ["s3://runs-private/a.e", false],
  ["gs://runs/a.e", false],
  ["az://box/team/a.e", true],
  ["az://box/team/../other/a.e", false],
  ["az://box/team/%2E%2E/other/a.e", false],
  ["deeplynx://organizations/1/projects/1/items/3", true],
  ["deeplynx://organizations/1/projects/12/items/3", false],
  ["file://BASE/runs/mine/m.e", true],
  ["file://BASE/runs/mine/link.e", false],
  ["FILE://BASE/runs/mine/../a%20b.e", false],
])("under an agent's prefixes, %s is allowed: %s", async (uri, allowed) => {
  const prefixes = ["s3://runs", "az://box/team/", "deeplynx://organizations/1/projects/1", `file://${base}/runs/mine`];
  const [outcome] = await Promise.allSettled([checkUriRights(uri.replace("BASE", base), prefixes)]);
  expect(outcome.reason?.code).toBe(allowed ? undefined : "forbidden");
});
