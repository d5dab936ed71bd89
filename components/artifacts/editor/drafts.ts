/** Unsaved text by artifact id. It outlives the editor, so that closing the panel or opening another file loses nothing. */
const drafts = new Map<string, string>();

const askBeforeLeaving = (event: BeforeUnloadEvent) => event.preventDefault();

export const draftOf = (artifactId: string) => drafts.get(artifactId);

/** Without `text`, the draft is dropped. */
export function keepDraft(artifactId: string, text?: string) {
  if (text === undefined) drafts.delete(artifactId);
  else drafts.set(artifactId, text);
  if (drafts.size > 0) addEventListener("beforeunload", askBeforeLeaving);
  else removeEventListener("beforeunload", askBeforeLeaving);
}
