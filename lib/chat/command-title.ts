import { findVisibleArtifacts } from "@/lib/artifacts/access";
import type { Artifact } from "@/lib/artifacts/artifact";
import { artifactIdIn } from "@/lib/artifacts/links/link-text";
import type { Tool } from "@/lib/tools/define-tool";
import type { Setting } from "./begin-reply";
import { titleFrom } from "./title";

/** The fields that say what a command is about, the most telling first. A file's name ranks between the two lists. */
const NAMING_FIELDS = ["title", "fileName", "name", "prompt", "message", "query", "q", "url"];
const CONTENT_FIELDS = ["text", "body", "caption", "source", "sql", "code"];
const MAX_SEARCHED_VALUES = 20;

type Input = Record<string, unknown>;

const firstText = (input: Input, fields: string[]) =>
  fields
    .map((field) => input[field])
    .find((value): value is string => typeof value === "string" && value.trim() !== "");

/** A project's members read the title, so it names no file that is kept from them. */
async function nameOfFile({ services, principal, conversation }: Setting, input: Input) {
  const sources = Array.isArray(input.sources) ? input.sources.slice(0, 1).map((source) => source?.artifactId) : [];
  const values = [input.artifactId, input.artifactIds, sources].flat().slice(0, MAX_SEARCHED_VALUES);
  const ids = values.flatMap((value) => (typeof value === "string" && artifactIdIn(value)) || []);
  const files = await findVisibleArtifacts(services, principal, ids);
  return files.find(({ projectId }) => !conversation.projectId || projectId === conversation.projectId)?.fileName;
}

/** The title of a conversation that a slash command begins: what it is about, then the tool. */
export async function commandTitle(setting: Setting, tool: Tool, input: Input, attached: Pick<Artifact, "fileName">[]) {
  const subject =
    firstText(input, NAMING_FIELDS) ??
    (await nameOfFile(setting, input)) ??
    attached[0]?.fileName ??
    firstText(input, CONTENT_FIELDS);
  return [titleFrom(subject?.toWellFormed() ?? ""), tool.title].filter(Boolean).join(" · ");
}
