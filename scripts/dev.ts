import { buildServer } from "./build-server.ts";
import { copyVendor } from "./copy-vendor.ts";

// Pages reload as they are edited. A change under lib/ or db/ needs a restart.
await Promise.all([buildServer(), copyVendor()]);
process.argv.push("--dev");
await import(new URL("../dist/cli.js", import.meta.url).href);
