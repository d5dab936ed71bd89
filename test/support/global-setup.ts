import { buildServer } from "../../scripts/build-server.ts";

// Worker processes run from dist/, so it must match the source under test.
export default async function setup() {
  await buildServer();
}
