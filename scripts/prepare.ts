import path from "node:path";

// An install from a git URL runs only `prepare` before it packs the clone, so that is where it must be built. In a
// checkout of one's own, `npm start` builds.
if (path.resolve(process.env.INIT_CWD ?? ".") !== process.cwd()) {
  await (await import("./build.ts")).build({ ifStale: true });
}
