import { api } from "@/lib/client/api";
import type { Attachment } from "./draft";

type Saved = { id: string; fileName: string; isUploaded?: boolean };

const storageKeyOf = (draftKey: string) => `${draftKey}.files`;

/** Only ids and names are kept, since a file's metadata holds links to it. */
export function saveAttachments(draftKey: string, attachments: Attachment[]) {
  const saved = attachments.flatMap(({ key, artifact, upload, fileName, isUploaded }): Saved[] =>
    artifact || !upload ? [{ id: artifact?.id ?? key, fileName, isUploaded }] : [],
  );
  if (saved.length > 0) sessionStorage.setItem(storageKeyOf(draftKey), JSON.stringify(saved));
  else sessionStorage.removeItem(storageKeyOf(draftKey));
}

/** The attachments that the draft had before a reload. Each is keyed by its file's id, and waits for `loadAttached`. */
export function readAttachments(draftKey: string): Attachment[] {
  const saved: Saved[] = JSON.parse(sessionStorage.getItem(storageKeyOf(draftKey)) ?? "[]");
  return saved.map(({ id, ...rest }) => ({ key: id, ...rest }));
}

export const loadAttached = ({ key: id }: Attachment) => api("GET /api/artifacts/{id}/metadata", { params: { id } });
