import { mkdtempDisposableSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { modeller } from "@/examples/modeller/modeller";
import { solver } from "@/examples/solver/solver";
import { PEERS_PYTHON, startPython } from "../support/python";
import { startTestServer } from "../support/test-server";

test.skipIf(!PEERS_PYTHON)("the Python example estimates a vessel's life from the other agents' files", async () => {
  using folder = mkdtempDisposableSync(path.join(tmpdir(), "vitrine-corrosion-"));
  const env = { Artifacts__CacheDir: folder.path };
  const corrosion = await startPython("examples/python/corrosion.py", ["0"], { env });
  const [first, second] = await Promise.all([modeller, solver].map((agent) => agent.listen({ env })));
  const server = await startTestServer({
    Agents__Register: `modeller=${first.url},solver=${second.url},corrosion=${corrosion.url}`,
  });
  onTestFinished(() => Promise.all([server.stop(), corrosion.stop(), first.close(), second.close()]));
  const { id } = await server.admin.post("/api/conversations");
  const say = (text) => server.admin.say(id, text);

  await say("@modeller A vessel with diameter 2 m, height 4 m and a 30 mm wall");
  await expect(say("@corrosion How long does it last?")).rejects.toThrow("Ask @solver first.");
  await say("@solver Fill it with oil at 300 °C for 30 min");
  expect((await say("@corrosion How long does it last?")).text).toContain("At what pressure");
  const reply = await say("20 bar");
  expect(reply.artifacts.map(({ fileName }) => fileName)).toEqual(["corrosion-life.json", "wall-thickness.csv"]);

  const { lifeYears, rateMmPerYear, requiredMm, wallC } = JSON.parse(
    await server.admin.download(reply.artifacts[0].id),
  );
  // The same rule written for the outer radius: t = P·Ro / (S·E + 0.4·P).
  expect(requiredMm).toBeCloseTo((2 * 1030) / (138 * 0.85 + 0.4 * 2), 6);
  expect(wallC).toBeGreaterThan(250);
  expect(Math.log(rateMmPerYear / 0.1) / (1 / 473.15 - 1 / (wallC + 273.15))).toBeCloseTo(40_000 / 8.314, 3);
  expect(lifeYears * rateMmPerYear).toBeCloseTo(30 - requiredMm, 6);
  expect((await say("@corrosion And at 1,450 psi?")).text).toContain("too thin already");
});
