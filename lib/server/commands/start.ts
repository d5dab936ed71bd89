import { readConfig } from "@/lib/platform/config";
import type { CommandInput } from "../commands";
import { startServer } from "../start-server";

export async function start({ values, env }: CommandInput) {
  const stopRequested = new Promise((resolve) => {
    for (const event of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(event, resolve);
  });
  // The launcher in bin/ was killed.
  process.on("disconnect", () => process.exit(1));

  const pages = values["api-only"] ? "none" : values.dev ? "development" : "production";
  const server = await startServer({ config: readConfig(env), pages });
  process.on("unhandledRejection", (error) => server.services.log.error({ err: error }, "Unhandled rejection"));
  console.log(`\nVitrine is ready at ${server.url}`);
  if (server.setupLink) console.log(`\nMake the first admin with this one-time link:\n  ${server.setupLink}\n`);

  await stopRequested;
  console.log("Stopping once uploads and replies have finished");
  await server.stop();
}
