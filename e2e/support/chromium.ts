import { findChromium } from "../../test/support/find-program.ts";

/** WebGL on the CPU, and no traffic of the browser's own. */
export function launchOptions() {
  return {
    executablePath: findChromium(),
    args: [
      "--use-angle=swiftshader",
      "--enable-unsafe-swiftshader",
      "--disable-background-networking",
      "--disable-component-update",
      "--no-proxy-server",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
    ],
  };
}
