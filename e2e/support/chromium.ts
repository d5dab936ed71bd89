import { findChromium } from "../../test/support/find-program.ts";

/** WebGL on the CPU, and no traffic of the browser's own. */
export function launchOptions() {
  return {
    executablePath: findChromium(),
    args: [
      "--use-angle=swiftshader",
      "--enable-unsafe-swiftshader",
      // Pages are then drawn by plain software, which is several times cheaper than an emulated graphics card.
      "--disable-gpu-compositing",
      "--disable-gpu-rasterization",
      "--disable-background-networking",
      "--disable-component-update",
      "--no-proxy-server",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
    ],
  };
}
