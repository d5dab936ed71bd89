import { and, desc, eq } from "drizzle-orm";
import { artifacts } from "@/db/schema/artifacts";
import { projects } from "@/db/schema/projects";
import { isReady } from "@/lib/artifacts/artifact";
import { formatOf } from "@/lib/contract/format-of";
import type { Reply } from "../reply";
import type { CatalogLine } from "./catalog-lines";
import { estimateTokens } from "./estimate-tokens";

const MAX_FILES = 200;
/** The two sentences around the list. */
const FRAME_TOKENS = 60;

export type ProjectContext = { paragraph: string; files: CatalogLine[]; fileCount: number };

/** The project that the conversation is in. Whoever may write there is a member, and may see all of its files. */
export async function loadProjectContext({ services, conversation }: Reply): Promise<ProjectContext | undefined> {
  const { db, config, now } = services;
  const { projectId } = conversation;
  const [project] = projectId ? await db.select().from(projects).where(eq(projects.id, projectId)) : [];
  if (!project) return undefined;
  const rules = project.instructions ? ` Follow the project's instructions:\n${project.instructions}` : "";
  const paragraph = `This conversation is in the project ${JSON.stringify(project.name)}.${rules}`;
  if (!config.Artifacts__Enabled) return { paragraph, files: [], fileCount: 0 };

  const inProject = and(eq(artifacts.projectId, project.id), isReady(now()));
  const { id, fileName, contentType, kind, tags, seriesId } = artifacts;
  const rows = await db
    .select({ id, fileName, contentType, kind, tags, seriesId })
    .from(artifacts)
    .where(inProject)
    .orderBy(desc(artifacts.position))
    .limit(MAX_FILES);
  const latest = rows.filter((row) => rows.find(({ seriesId }) => seriesId === row.seriesId) === row);
  const files = latest.map((row) => {
    const line = JSON.stringify({ artifact_id: row.id, name: row.fileName });
    return {
      id: row.id,
      name: row.fileName,
      seriesId: row.seriesId,
      whole: line,
      brief: line,
      view: formatOf(row)?.view,
    };
  });
  return {
    paragraph,
    files,
    fileCount: rows.length < MAX_FILES ? files.length : await db.$count(artifacts, inProject),
  };
}

/** How many files the project has, and as many of the newest as fit and are not in `told` already. */
export function projectFilesText({ files, fileCount }: ProjectContext, told: string, maxTokens: number) {
  if (fileCount === 0) return "";
  const untold = files.filter(({ id }) => !told.includes(id));
  let tokens = FRAME_TOKENS;
  const lines = untold.flatMap(({ brief }) => {
    tokens += estimateTokens(brief) + 1;
    return tokens <= maxTokens ? brief : [];
  });
  const isWhole = lines.length === untold.length && files.length === fileCount;
  return [
    `The project has ${fileCount} ${fileCount === 1 ? "file" : "files"}. Search them with search_artifacts before you answer about them.`,
    ...lines,
    ...(isWhole ? [] : ['For the others, call list_artifacts with the scope "project".']),
  ].join("\n");
}
