import { useState } from "react";
import { draftOf } from "./drafts";

/** Whether the panel shows the editor. A file with unsaved changes opens in it. */
export function useEditing(artifactId: string) {
  const opening = { artifactId, isEditing: draftOf(artifactId) !== undefined };
  const [state, setState] = useState(opening);
  if (state.artifactId !== artifactId) setState(opening);
  return [state.isEditing, (isEditing: boolean) => setState({ artifactId, isEditing })] as const;
}
