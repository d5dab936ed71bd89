import { useSyncExternalStore } from "react";
import { toast } from "sonner";
import { errorMessage } from "@/lib/client/api";
import { discardUpload } from "@/lib/client/artifacts";
import { type UploadOptions, uploadFile } from "@/lib/client/upload-file";
import { refresh } from "@/lib/client/use-api";
import type { ArtifactMetadata } from "@/lib/contract/artifact";
import { loadAttached, readAttachments, saveAttachments } from "./saved-attachments";

export type Place = Pick<UploadOptions, "conversationId" | "projectId">;

export type Attachment = {
  key: string;
  fileName: string;
  /** Present once it is stored. */
  artifact?: ArtifactMetadata;
  /** It was uploaded for this draft, and not picked from the stored files. */
  isUploaded?: boolean;
  /** The upload itself, which a reload loses. */
  upload?: { file: File; place: Place; controller: AbortController };
  progress?: number;
  error?: string;
};

type DraftState = { text: string; attachments: Attachment[] };

/** The server's limit for one message. */
export const MAX_ATTACHMENTS = 100;

const empty: DraftState = { text: "", attachments: [] };
const drafts = new Map<string, Draft>();
let uploadCount = 0;

/** A tab keeps its storage when its session ends and someone else signs in there. */
const storageKeyOf = (userId: string | undefined, conversationId = "new") =>
  `vitrine.draft.${userId}.${conversationId}`;

/** What is in a composer. It outlives the page, so uploads carry on; its text and stored files outlive a reload. */
export class Draft {
  state = empty;
  textarea: HTMLTextAreaElement | null = null;
  private readonly listeners = new Set<() => void>();

  private constructor(
    private readonly userId: string | undefined,
    private key: string,
  ) {}

  static of(userId: string | undefined, conversationId?: string): Draft {
    const key = storageKeyOf(userId, conversationId);
    if (typeof window === "undefined") return new Draft(userId, key);
    let draft = drafts.get(key);
    if (!draft) {
      draft = new Draft(userId, key);
      if (userId) draft.restore();
      drafts.set(key, draft);
    }
    return draft;
  }

  /** A new chat's draft follows it when it becomes a conversation. */
  moveTo(conversationId: string) {
    drafts.delete(this.key);
    sessionStorage.removeItem(this.key);
    saveAttachments(this.key, []);
    this.key = storageKeyOf(this.userId, conversationId);
    saveAttachments(this.key, this.state.attachments);
    drafts.set(this.key, this);
  }

  subscribe = (listener: () => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  /** Waits a frame, for a dialog that is closing to let go of the focus. */
  focus() {
    requestAnimationFrame(() => this.textarea?.focus());
  }

  setText(text: string) {
    this.update({ text });
    sessionStorage.setItem(this.key, text);
  }

  append(text: string) {
    this.setText([this.state.text, text].filter(Boolean).join("\n"));
  }

  /** Attaches a stored file, adds `text`, and hands over the keyboard. */
  ask(artifact: ArtifactMetadata, text: string) {
    if (!this.state.attachments.some((attachment) => (attachment.artifact?.id ?? attachment.key) === artifact.id)) {
      this.add({ key: artifact.id, fileName: artifact.fileName, artifact });
    }
    this.append(text);
    this.focus();
  }

  upload(file: File, place: Place) {
    const key = `upload-${++uploadCount}`;
    const controller = new AbortController();
    if (!this.add({ key, fileName: file.name, progress: 0, isUploaded: true, upload: { file, place, controller } }))
      return;
    uploadFile(file, { ...place, signal: controller.signal, onProgress: (progress) => this.change(key, { progress }) })
      .then((artifact) => {
        this.change(key, { artifact, fileName: artifact.fileName });
        void refresh("/api/artifacts?");
      })
      .catch((error) => this.change(key, { error: errorMessage(error) }));
  }

  /** Cancels an upload under way. A file that was uploaded only for this draft goes to the bin, unless it is in use. */
  remove({ key, upload, isUploaded, artifact }: Attachment) {
    this.update({ attachments: this.state.attachments.filter((attachment) => attachment.key !== key) });
    upload?.controller.abort();
    if (isUploaded && artifact) discardUpload(artifact.id).catch((error) => toast.error(errorMessage(error)));
  }

  /** Hands the text and the stored files to `send`, and puts them back if that fails. */
  async submit(
    send: (message: { text: string; artifacts: ArtifactMetadata[]; uploadedIds: string[] }) => Promise<void>,
  ) {
    const { text, attachments } = this.state;
    const sent = attachments.filter(({ artifact }) => artifact);
    const uploadedIds = sent.flatMap(({ isUploaded, artifact }) => (isUploaded && artifact ? artifact.id : []));
    this.setText("");
    this.update({ attachments: attachments.filter(({ artifact }) => !artifact) });
    try {
      await send({ text: text.trim(), artifacts: sent.flatMap(({ artifact }) => artifact ?? []), uploadedIds });
    } catch (error) {
      this.setText([text, this.state.text].filter(Boolean).join("\n"));
      this.update({ attachments: [...sent, ...this.state.attachments] });
      throw error;
    }
  }

  private restore() {
    this.state = { text: sessionStorage.getItem(this.key) ?? "", attachments: readAttachments(this.key) };
    for (const attachment of this.state.attachments) {
      loadAttached(attachment).then(
        (artifact) => this.change(attachment.key, { artifact, fileName: artifact.fileName }),
        (error) => this.change(attachment.key, { error: errorMessage(error) }),
      );
    }
  }

  private add(attachment: Attachment): boolean {
    const hasRoom = this.state.attachments.length < MAX_ATTACHMENTS;
    if (hasRoom) this.update({ attachments: [...this.state.attachments, attachment] });
    else toast.error(`A message holds at most ${MAX_ATTACHMENTS} files. Send these first.`, { id: "too-many" });
    return hasRoom;
  }

  private change(key: string, changes: Partial<Attachment>) {
    this.update({ attachments: this.state.attachments.map((old) => (old.key === key ? { ...old, ...changes } : old)) });
  }

  private update(changes: Partial<DraftState>) {
    this.state = { ...this.state, ...changes };
    if (changes.attachments) saveAttachments(this.key, changes.attachments);
    for (const listener of this.listeners) listener();
  }
}

export function useDraft(draft: Draft): DraftState {
  return useSyncExternalStore(
    draft.subscribe,
    () => draft.state,
    () => empty,
  );
}
