import { spawnSync } from "node:child_process";
import { findChromium, findProgram } from "../test/support/find-program.ts";

/** The programs that the tests need beside the npm packages, with the packages that have them. */
const programs = [
  { isFound: () => findChromium(), apt: "chromium", brew: "chromium" },
  { isFound: () => findProgram("pdftotext"), apt: "poppler-utils", brew: "poppler" },
  { isFound: () => findProgram("unzip"), apt: "unzip", brew: "unzip" },
  { isFound: () => findProgram("openssl"), apt: "openssl", brew: "openssl" },
  { isFound: () => findProgram("bwrap") || !findProgram("apt-get"), apt: "bubblewrap python3-venv", brew: "" },
];

const findMissing = () => programs.filter(({ isFound }) => !isFound());

function installCommands(missing: typeof programs): string[] {
  if (findProgram("apt-get")) {
    const aptGet = `${process.getuid?.() === 0 ? "" : "sudo "}env DEBIAN_FRONTEND=noninteractive apt-get -qq`;
    return [
      `${aptGet} update`,
      `${aptGet} install -y --no-install-recommends ${missing.map(({ apt }) => apt).join(" ")}`,
    ];
  }
  return findProgram("brew") ? [`brew install ${missing.map(({ brew }) => brew).join(" ")}`] : [];
}

/** Installs what is missing with apt or Homebrew, or ends the process with a list of it. */
export function installTestPrograms() {
  if (findMissing().length === 0) return;
  for (const command of installCommands(findMissing())) {
    console.error(`The tests need more programs: ${command}`);
    spawnSync(command, { shell: true, stdio: ["inherit", "ignore", "inherit"] });
  }
  const missing = findMissing().map(({ apt }) => apt);
  if (missing.length === 0) return;
  console.error(
    `Install these, and run the tests again: ${missing.join(", ")}. CHROMIUM_PATH can name a Chrome program.`,
  );
  process.exit(1);
}
