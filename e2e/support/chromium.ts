import { existsSync } from "node:fs";
import path from "node:path";

const names = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

function findChromium() {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const onPath = names.flatMap((name) => folders.map((folder) => path.join(folder, name)));
  const found = process.env.CHROMIUM_PATH ?? onPath.find((candidate) => existsSync(candidate));
  if (found) return found;
  throw new Error(
    "The browser tests need Chromium. Install it (`apt install chromium`), or set CHROMIUM_PATH to a Chromium or Chrome program.",
  );
}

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
