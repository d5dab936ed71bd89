// `npm run examples`: starts the example agents, then Vitrine with them registered.
import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { modeller } from "./modeller/modeller.ts";
import { solver } from "./solver/solver.ts";

const agents = await Promise.all([modeller, solver].map(async (agent) => ({ ...agent, ...(await agent.listen()) })));
for (const { name, url } of agents) console.log(`@${name} is listening at ${url}`);
console.log(`In a new chat, send these one after the other:
  @modeller A vessel with diameter 2 m, height 4 m and a 120 mm wall
  @solver Fill it with oil at 300 °C for 30 min
`);

const vitrine = spawn(
  process.execPath,
  [path.join(import.meta.dirname, "../bin/vitrine.js"), ...process.argv.slice(2)],
  {
    stdio: "inherit",
    env: { ...process.env, Agents__Register: agents.map(({ name, url }) => `${name}=${url}`).join(",") },
  },
);
for (const signal of ["SIGINT", "SIGTERM"] as const) process.on(signal, () => vitrine.kill(signal));
const [code] = await once(vitrine, "exit");
process.exit(code ?? 1);
