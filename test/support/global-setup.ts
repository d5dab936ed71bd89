import { buildServer } from "../../scripts/build-server.ts";
import { startTestPostgres } from "./test-postgres.ts";

export default async function setup() {
  // Worker processes and spawned servers run from dist/, so it must match the source under test.
  const [postgres] = await Promise.all([startTestPostgres(), buildServer()]);
  await postgres.skipDiskSync();
  process.env.VITRINE_TEST_POSTGRES = postgres.url;
  return postgres.stop;
}
