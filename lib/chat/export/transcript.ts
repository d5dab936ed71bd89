import type { MessageRow } from "@/db/schema/conversations";
import { escapeMarkdown, markdownOf } from "./message-text";

/** `path` is its place in the ZIP. Without one, `leftOutBecause` says why. */
export type ExportedFile = {
  id: string;
  fileName: string;
  contentType: string;
  path?: string;
  leftOutBecause?: string;
};

const linkTo = (path: string) =>
  path
    .split("/")
    .map((part) => encodeURIComponent(part).replaceAll("(", "%28").replaceAll(")", "%29"))
    .join("/");

function fileLine({ fileName, contentType, path, leftOutBecause }: ExportedFile, { showsPicture = false } = {}) {
  const name = escapeMarkdown(fileName);
  if (!path) return `- ${name}: ${escapeMarkdown(leftOutBecause ?? "")}`;
  return `- ${showsPicture && contentType.startsWith("image/") ? "!" : ""}[${name}](${linkTo(path)})`;
}

function messageSection(message: MessageRow, files: Map<string, ExportedFile>) {
  const text = markdownOf(message);
  const time = message.createdAt.toISOString().slice(0, 16).replace("T", " ");
  const tools = message.parts.flatMap(({ type }) => (type.startsWith("tool-") ? [`\`${type.slice(5)}\``] : []));
  const attached = message.artifactIds.flatMap((id) => files.get(id) ?? []);
  return [
    `---\n\n**${message.role === "user" ? "User" : "Assistant"}** · ${time} UTC`,
    tools.length > 0 && `*Tools:* ${tools.join(", ")}`,
    text.replace(/artifact:([\da-f-]{36})/g, (uri, id) => {
      const path = files.get(id)?.path;
      return path ? linkTo(path) : uri;
    }),
    attached.map((file) => fileLine(file, { showsPicture: !text.includes(file.id) })).join("\n"),
    message.error && `*Failed:* ${escapeMarkdown(message.error.message)}`,
  ];
}

/** The conversation as Markdown, whose links and pictures lead to the files beside it. */
export function writeTranscript(title: string, thread: MessageRow[], files: ExportedFile[]) {
  const byId = new Map(files.map((file) => [file.id, file]));
  const blocks = [
    `# ${escapeMarkdown(title)}`,
    ...thread.flatMap((message) => messageSection(message, byId)),
    files.length > 0 && `---\n\n## Files\n\n${files.map((file) => fileLine(file)).join("\n")}`,
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}
