import { readFile } from "node:fs/promises";
import PostalMime, { type Address, type Email } from "postal-mime";
import { type Block, plainParagraph } from "@/lib/contract/document-blocks";
import { AppError, isAppError } from "@/lib/errors";
import type { Figure } from "../office/block-reader";
import { type DocumentFile, readHtml } from "../office/open-document";
import type { Attachment, Reading } from "../office/read-document";
import { readAttachment } from "./read-attachment";

const MAX_READ_ATTACHMENTS = 50;
const MAX_DEPTH = 5;

async function parseMail(path: string): Promise<Email> {
  const notMail = (cause?: unknown) =>
    new AppError("unreadable_file", "This is not a readable e-mail. Check that its extension is right.", { cause });
  const stored = await readFile(path);
  // Old Mac programs end lines with a carriage return alone.
  const bytes = stored.includes("\n") ? stored : stored.map((byte) => (byte === 13 ? 10 : byte));
  const options = { forceRfc822Attachments: true };
  const mail = await PostalMime.parse(bytes, options).catch((cause) => Promise.reject(notMail(cause)));
  if (!mail.headers.some(({ key }) => /^(from|to|subject|date|content-type)$/.test(key))) throw notMail();
  return mail;
}

const nameOf = ({ name, address, group }: Address): string =>
  group ? `${name}: ${group.map(nameOf).join(", ")}` : name ? `${name} <${address}>` : (address ?? "");

function headOf({ subject, from, to, cc, bcc, headers }: Email): Block[] {
  const people = (list: Address[] = []) => list.map(nameOf).join(", ");
  const date = headers.find(({ key }) => key === "date")?.value;
  const fields = { From: from && nameOf(from), To: people(to), Cc: people(cc), Bcc: people(bcc), Date: date };
  const runs = Object.entries(fields).flatMap(([name, value]) =>
    value ? [{ text: `${name}: `, bold: true }, { text: `${value}\n` }] : [],
  );
  return [plainParagraph(subject || "(No subject)", 1), { type: "paragraph", runs }];
}

/** The headers, the message as a mail program shows it, and then the text of each attachment. */
export async function readMail(file: DocumentFile, figures: Figure[], depth: number): Promise<Reading> {
  if (depth > MAX_DEPTH) throw new AppError("limit_exceeded", `It is inside more than ${MAX_DEPTH} other e-mails.`);
  const mail = await parseMail(file.path);
  // Pictures in the message are attachments too, and are shown with those.
  const html = mail.html?.replace(/<img\b[^<>]*\bsrc=["']?cid:[^<>]*>/gi, "");
  const body = html ? await readHtml(html, figures) : undefined;
  const notes = body?.notes ?? new Set<string>();
  const paragraphs = (mail.text ?? "").trim().split(/\r?\n\s*\n/);
  const sections = [headOf(mail), ...(body?.sections ?? [paragraphs.map((text) => plainParagraph(text))])];

  const attachments = mail.attachments.map(
    ({ filename, mimeType, content }, at): Attachment => ({
      fileName: filename?.slice(0, 200) || `attachment-${at + 1}${mimeType === "message/rfc822" ? ".eml" : ""}`,
      contentType: mimeType,
      bytes: Buffer.from(content as ArrayBuffer),
    }),
  );
  for (const [at, attachment] of attachments.entries()) {
    const { fileName } = attachment;
    sections.push([plainParagraph(`Attachment ${at + 1}: ${fileName}`, 2)]);
    if (at >= MAX_READ_ATTACHMENTS) {
      notes.add(`Only the first ${MAX_READ_ATTACHMENTS} attachments were read.`);
      continue;
    }
    try {
      const read = await readAttachment(
        attachment,
        { ...file, path: `${file.outputPath}.${depth}.${at}` },
        figures,
        depth,
      );
      sections.push(read.sections.flat());
      for (const note of read.notes) notes.add(`"${fileName}": ${note}`);
    } catch (error) {
      if (!isAppError(error)) throw error;
      notes.add(`The attachment "${fileName}" was not read. ${error.message}`);
    }
  }
  return { title: mail.subject?.slice(0, 200), sections, notes, attachments };
}
