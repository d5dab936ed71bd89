import path from "node:path";
import { SaxesParser } from "saxes";
import { AppError } from "@/lib/errors";
import { decodeText } from "../text/text-chunks";
import { entryName, type Zip } from "./zip-file";

const MAX_DEPTH = 256;

/** Tags come without their namespace prefix, which writers choose freely. */
export type XmlHandlers = {
  open?(tag: string, attributes: Record<string, string>): void;
  text?(text: string): void;
  close?(tag: string): void;
  /** Asked between chunks: true leaves the rest of the part unread. */
  isDone?(): boolean;
};

export type Relationship = { id: string; type: string; part: string };

const localName = (name: string) => name.slice(name.indexOf(":") + 1);

function findPart(zip: Zip, part: string) {
  return zip.entries.find((entry) => entryName(entry).toLowerCase() === part.toLowerCase());
}

export const hasPart = (zip: Zip, part: string) => findPart(zip, part) !== undefined;

export async function partText(zip: Zip, part: string) {
  const entry = findPart(zip, part);
  if (!entry) throw new Error(`The part ${part} is missing`);
  return decodeText(await zip.file.openReadStreamPromise(entry));
}

/** Streams one XML part of an Office file. No entity that the file defines is expanded. */
export async function readXmlPart(zip: Zip, part: string, handlers: XmlHandlers): Promise<void> {
  const parser = new SaxesParser({ xmlns: false, position: false });
  let depth = 0;
  parser.on("opentag", (tag) => {
    if (++depth > MAX_DEPTH) throw new AppError("limit_exceeded", `This file nests deeper than ${MAX_DEPTH} levels.`);
    handlers.open?.(localName(tag.name), tag.attributes);
  });
  parser.on("closetag", (tag) => {
    depth--;
    handlers.close?.(localName(tag.name));
  });
  parser.on("text", (text) => handlers.text?.(text));
  parser.on("cdata", (text) => handlers.text?.(text));
  for await (const chunk of await partText(zip, part)) {
    parser.write(chunk);
    if (handlers.isDone?.()) return;
  }
  parser.close();
}

/** The parts that `part` points to; `""` is the package itself. `type` is the last word of the type's URL. */
export async function readRelationships(zip: Zip, part: string): Promise<Relationship[]> {
  const folder = path.posix.dirname(part);
  const list = path.posix.join(folder, "_rels", `${path.posix.basename(part)}.rels`);
  const relationships: Relationship[] = [];
  if (!findPart(zip, list)) return relationships;
  await readXmlPart(zip, list, {
    open(tag, { Id = "", Type = "", Target = "" }) {
      if (tag !== "Relationship") return;
      const target = path.posix.resolve("/", folder, Target).slice(1);
      relationships.push({ id: Id, type: path.posix.basename(Type), part: target });
    },
  });
  return relationships;
}

/** Reads the workbook or document part, whose root element must be `root`, and gives its name. */
export async function readMainPart(zip: Zip, root: "workbook" | "document", handlers: XmlHandlers): Promise<string> {
  const wrongFormat = new AppError(
    "unreadable_file",
    `This is a ZIP file with no ${root === "workbook" ? "Excel workbook" : "Word document"} in it. Check that its extension is right.`,
  );
  const main = (await readRelationships(zip, "")).find(({ type }) => type === "officeDocument");
  if (!main) throw wrongFormat;
  let firstTag: string | undefined;
  await readXmlPart(zip, main.part, {
    ...handlers,
    open(tag, attributes) {
      firstTag ??= tag;
      if (firstTag !== root) throw wrongFormat;
      handlers.open?.(tag, attributes);
    },
  });
  return main.part;
}
