import { existsSync, realpathSync } from "node:fs";
import path from "node:path";
import { packageRoot } from "@/lib/package-root";
import type { Config } from "@/lib/platform/config";
import type { PythonEnvironment } from "./environment";
import type { PythonLimits } from "./limits";

const SYSTEM_PATHS = [
  "/usr/bin",
  "/usr/lib",
  "/usr/lib64",
  "/bin",
  "/lib",
  "/lib64",
  "/usr/share/zoneinfo",
  "/etc/ld.so.cache",
];
const SHARED_MEMORY_BYTES = 64 * 2 ** 20;

const variables = {
  PATH: "/opt/python/bin:/usr/bin",
  HOME: "/work/tmp",
  TMPDIR: "/work/tmp",
  LANG: "C.UTF-8",
  MPLBACKEND: "Agg",
  OPENBLAS_NUM_THREADS: "1",
};

export type Sandbox = { config: Config; environment: PythonEnvironment; limits: PythonLimits };

/** The kernel counts no processes for root, so a root server's sandbox switches to `nobody` (see launch.py). */
const userArguments = () =>
  process.getuid?.() === 0
    ? ["--cap-drop", "ALL", "--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"]
    : ["--unshare-user", "--uid", "65534", "--gid", "65534"];

/** Programs and libraries, read-only. Should a folder of the server's lie among them, an empty one covers it. */
function systemArguments({ config, environment }: Sandbox) {
  const prefixPaths = ["bin", "lib", "lib64"].map((name) => path.join(environment.basePrefix, name));
  const shown = [...new Set([...SYSTEM_PATHS, ...prefixPaths])].filter((one) => existsSync(one));
  const own = [packageRoot, process.cwd(), config.dataDir, config.cacheDir, ...config.Artifacts__FileAllowedRoots]
    .filter((folder) => existsSync(folder))
    .map((folder) => realpathSync(folder));
  const covered = shown.flatMap((one) => {
    const inside = [...new Set(own)].filter((folder) => folder.startsWith(`${realpathSync(one)}/`));
    const outermost = inside.filter((folder) => !inside.some((other) => folder.startsWith(`${other}/`)));
    return outermost.map((folder) => path.join(one, path.relative(realpathSync(one), folder)));
  });
  return [
    ...shown.flatMap((one) => ["--dir", path.dirname(one), "--ro-bind", one, one]),
    ...covered.flatMap((folder) => ["--tmpfs", folder, "--remount-ro", folder]),
  ];
}

/** `folder` holds `main.py` and `inputs/`. Descriptor 4 gets the sandbox's process id, and 5 gives the filter. */
export function sandboxArguments(sandbox: Sandbox, folder: string): string[] {
  const { environment, limits } = sandbox;
  const writable = (target: string, bytes: number) => ["--perms", "1777", "--size", String(bytes), "--tmpfs", target];
  const resourceLimits = {
    // Libraries reserve more addresses than they use. The memory in use is watched from outside.
    RLIMIT_AS: limits.memoryBytes + 2 ** 31,
    RLIMIT_NPROC: limits.processes,
    RLIMIT_FSIZE: limits.diskBytes,
    RLIMIT_NOFILE: 256,
    RLIMIT_CORE: 0,
  };
  return [
    ["--unshare-net", "--unshare-pid", "--unshare-ipc", "--unshare-uts", "--unshare-cgroup-try", ...userArguments()],
    ["--die-with-parent", "--new-session", "--hostname", "sandbox", "--info-fd", "4", "--seccomp", "5"],
    ["--clearenv", ...Object.entries(variables).flatMap(([name, value]) => ["--setenv", name, value])],
    systemArguments(sandbox),
    ["--dir", "/opt", "--ro-bind", environment.directory, "/opt/python"],
    ["--ro-bind", path.join(packageRoot, "assets", "python", "launch.py"), "/launch.py"],
    // Without this file, every plot begins with a complaint from fontconfig.
    ["--dir", "/etc/fonts", "--ro-bind", path.join(packageRoot, "assets", "fonts.conf"), "/etc/fonts/fonts.conf"],
    ["--ro-bind", path.join(folder, "main.py"), "/main.py"],
    ["--proc", "/proc", "--dev", "/dev", ...writable("/dev/shm", SHARED_MEMORY_BYTES), "--remount-ro", "/dev"],
    writable("/work", limits.diskBytes),
    ["outputs", "tmp"].flatMap((name) => ["--perms", "0777", "--dir", `/work/${name}`]),
    ["--ro-bind", path.join(folder, "inputs"), "/work/inputs", "--symlink", "/work/tmp", "/tmp"],
    ["--remount-ro", "/", "--chdir", "/work"],
    ["/opt/python/bin/python", "-I", "/launch.py", JSON.stringify(resourceLimits)],
  ].flat();
}
