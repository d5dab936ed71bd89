import path from "node:path";
import { z } from "zod";
import { localPathOf } from "@/lib/artifacts/open-artifact";
import { requireScope } from "@/lib/auth/principal";
import { AppError, isAppError } from "@/lib/errors";
import { withScratchFile } from "@/lib/platform/scratch";
import { findSandbox } from "@/lib/python/find-sandbox";
import { pythonLimits } from "@/lib/python/limits";
import { runSandboxed, type SandboxRun } from "@/lib/python/run-sandboxed";
import { takeTurn } from "@/lib/python/take-turn";
import { defineTool, type ToolContext } from "./define-tool";
import { pythonForm } from "./forms/file-forms";
import { saveExtracted } from "./save-extracted";

const MAX_NAME_BYTES = 240;

/** The file's name, cut to what a file system takes, and numbered if an earlier input has it. */
function freeName(fileName: string, taken: { name: string }[]) {
  const { name, ext } = path.parse(fileName);
  const stem = [...name];
  const suffix = ext.slice(0, 20);
  while (Buffer.byteLength(stem.join("") + suffix) > MAX_NAME_BYTES) stem.pop();
  for (let number = 1; ; number++) {
    const candidate = `${stem.join("")}${number > 1 ? ` (${number})` : ""}${suffix}`;
    if (!taken.some((other) => other.name === candidate)) return candidate;
  }
}

async function gatherInputs(artifactIds: string[], context: ToolContext) {
  const inputs: { name: string; path: string }[] = [];
  const notes: string[] = [];
  let totalBytes = 0;
  for (const id of new Set(artifactIds)) {
    const artifact = await context.input(id);
    totalBytes += artifact.sizeBytes;
    if (totalBytes > pythonLimits.inputBytes) {
      throw new AppError(
        "limit_exceeded",
        `The inputs are over the limit of ${pythonLimits.inputBytes / 2 ** 30} GiB.`,
      );
    }
    const name = freeName(artifact.fileName, inputs);
    if (name !== artifact.fileName) notes.push(`The file ${artifact.id} is "inputs/${name}".`);
    inputs.push({ name, path: await localPathOf(context.services, artifact) });
  }
  return { inputs, notes };
}

async function keepOutputs({ outputsPath, stoppedBy }: SandboxRun, context: ToolContext) {
  if (stoppedBy)
    return { artifacts: [], notes: [`The program was stopped at ${stoppedBy}, and its files were not kept.`] };
  const limits = { maxFiles: pythonLimits.outputFiles, maxBytes: pythonLimits.diskBytes };
  const request = { path: outputsPath, outputPath: `${outputsPath}-files`, ...limits };
  const found = await context.services.workers
    .run("extractArchive", request, { signal: context.signal })
    .catch((error) => {
      if (!isAppError(error)) throw error;
      return error;
    });
  if (isAppError(found)) {
    const cause = found.code === "limit_exceeded" ? found.message : "The program ended before they were handed over.";
    return { artifacts: [], notes: [`The files in outputs/ were not kept. ${cause}`] };
  }
  const notes =
    found.comment === "[]"
      ? []
      : [`Only plain files are kept, so these were left out: ${found.comment.slice(1, -1).slice(0, 1000)}.`];
  return { artifacts: await saveExtracted(found.files, context), notes };
}

export const runPython = defineTool({
  name: "run_python",
  title: "Run Python",
  description:
    "Runs Python with no network: the files in `artifactIds` are in inputs/ under their names, and files written to " +
    "outputs/ are saved. Print what you need to see. It has pandas, NumPy, SciPy, matplotlib, openpyxl, python-docx, " +
    "python-pptx, pypdf and Pillow. Nothing is kept between calls. Use it for what no other tool does.",
  need: { words: "code script compute calculate statistics regression merge split fill crop resize convert" },
  input: z.object({
    code: z.string().min(1).max(200_000),
    artifactIds: z.array(z.string().max(2000)).max(100).optional().meta({ title: "Input files" }),
  }),
  form: pythonForm,
  requires: { artifacts: true },
  async whyUnavailable({ config }) {
    const found = await findSandbox(config);
    return "reason" in found ? found.reason : undefined;
  },
  async run({ code, artifactIds = [] }, context) {
    const { services, principal, signal } = context;
    requireScope(principal, "write");
    const found = await findSandbox(services.config);
    if ("reason" in found) throw new AppError("unavailable", found.reason);
    const { inputs, notes } = await gatherInputs(artifactIds, context);
    return withScratchFile(services, async (folder) => {
      const run = await takeTurn(principal.userId, () => runSandboxed(found.sandbox, { code, inputs, folder, signal }));
      const outputs = await keepOutputs(run, context);
      notes.push(...outputs.notes);
      const { stdout, stderr, exitCode } = run;
      return { stdout, stderr, exitCode, artifacts: outputs.artifacts, ...(notes.length > 0 && { notes }) };
    });
  },
});
