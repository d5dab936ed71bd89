import { z } from "zod";
import type { OutgoingFile } from "@/lib/delivery/calls/sending";
import { AppError } from "@/lib/errors";
import type { Drafting } from "../channel";
import { anyFile, type FileRules } from "../file-rules";
import type { PipedreamProp } from "./client";

/** A prop that holds files. Its value is made only at sending. */
export type FileProp = {
  name: string;
  form: "url" | "base64" | "object";
  isList: boolean;
  /** An attached file by its index, or what the caller gave. */
  items: ({ file: number } | { given: unknown })[];
};

const MAX_INLINE_BYTES = 20e6;

const byLink: FileRules = { ...anyFile, byLink: "service" };
const inline: FileRules = { ...anyFile, asIs: [{ types: /./, maxBytes: MAX_INLINE_BYTES }] };

const artifactReference = z.union([
  z.object({ artifactId: z.string() }).transform(({ artifactId }) => artifactId),
  z.object({ publicUrl: z.string() }).transform(({ publicUrl }) => publicUrl),
]);

/** Older components say only in words that a prop takes a file. */
function takesFile(name: string, prop: PipedreamProp | undefined): boolean {
  const isSaidTo = /path or url|urls? or (a )?(file )?paths?/i.test(`${prop?.label} ${prop?.description}`);
  return /^(attachments?|file|attachmentUrlsOrPaths)$/.test(name) || prop?.format === "file-ref" || isSaidTo;
}

/** Attaches the files that a prop names. Gives nothing when it names none. */
export async function draftFileProp(
  { name, value, prop }: { name: string; value: unknown; prop: PipedreamProp | undefined },
  { attach, ownArtifactId }: Drafting,
): Promise<FileProp | undefined> {
  const isMarked = takesFile(name, prop);
  function sourceOf(item: unknown): string | undefined {
    if (typeof item !== "string") return artifactReference.safeParse(item).data;
    return isMarked && (ownArtifactId(item) || /^https?:\/\//i.test(item)) ? item : undefined;
  }
  const given = [value].flat();
  if (!given.some(sourceOf)) return undefined;

  let form: FileProp["form"] = name.startsWith("attachment") ? "base64" : "object";
  if (prop?.type.startsWith("string")) form = "url";
  const isList =
    form === "url"
      ? prop?.type === "string[]"
      : name === "attachments" || prop?.type.endsWith("[]") || given.length > 1;
  if (!isList && given.length > 1) {
    throw new AppError("invalid_request", `The prop ${name} takes one file. Put the files in a ZIP.`);
  }

  const items: FileProp["items"] = [];
  let inlineBytes = 0;
  for (const item of given) {
    const source = sourceOf(item);
    const file = source && (await attach(source, form === "base64" ? inline : byLink));
    items.push(file ? { file: file.index } : { given: item });
    if (file && form === "base64") inlineBytes += file.sizeBytes;
  }
  if (inlineBytes > MAX_INLINE_BYTES) {
    throw new AppError("limit_exceeded", `The files in ${name} may be 20 MB together. Send share links instead.`);
  }
  return { name, form, isList, items };
}

/** The prop that takes the names of a list of URLs, such as attachmentFilenames. */
export function companionProp(fileProp: FileProp, props: PipedreamProp[]): PipedreamProp | undefined {
  if (fileProp.form !== "url") return undefined;
  const stem = fileProp.name.replace(/(urls?|paths?|s$).*/i, "");
  const names = [`${stem}Filename`, `${stem}Name`, "filename"].map((name) => name + (fileProp.isList ? "s" : ""));
  const type = fileProp.isList ? "string[]" : "string";
  return props.find(
    (prop) => prop.type === type && names.some((name) => name.toLowerCase() === prop.name.toLowerCase()),
  );
}

export async function filePropValue({ form, isList, items }: FileProp, files: OutgoingFile[]): Promise<unknown> {
  const values: unknown[] = [];
  for (const item of items) {
    const file = "file" in item ? files[item.file] : undefined;
    if (file) values.push(await inForm(file, form));
    else if ("given" in item) values.push(item.given);
  }
  return isList ? values : values[0];
}

async function inForm(file: OutgoingFile, form: FileProp["form"]) {
  if (form === "url") return file.namedUrl();
  if (form === "object") return { url: await file.namedUrl() };
  const bytes = await (await file.blob()).arrayBuffer();
  return { filename: file.fileName, content: Buffer.from(bytes).toString("base64") };
}

const LINK = /https?:\/\/[^\s"'<>\\)\]]*[\w=-]/g;

/** Links of ours are credentials and run out. Each becomes `artifact:{id}`, and its file is attached. */
export async function detachLinks(props: object, { attach, ownArtifactId }: Drafting) {
  const linkedFiles: Record<string, number> = {};
  const json = JSON.stringify(props).replace(LINK, (link) => {
    const id = ownArtifactId(link);
    return id ? `artifact:${id}` : link;
  });
  for (const mention of new Set(json.match(/artifact:[0-9a-f-]{36}/g))) {
    linkedFiles[mention] = (await attach(mention, byLink)).index;
  }
  return { props: JSON.parse(json) as Record<string, unknown>, linkedFiles };
}

export async function signLinks(props: object, linkedFiles: Record<string, number>, files: OutgoingFile[]) {
  let json = JSON.stringify(props);
  for (const [mention, index] of Object.entries(linkedFiles)) {
    const link = await files[index]?.publicUrl();
    json = json.replaceAll(mention, () => link ?? mention);
  }
  return JSON.parse(json) as Record<string, unknown>;
}
