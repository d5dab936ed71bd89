import { createContext, useContext, useState } from "react";
import { apiUrl } from "@/lib/client/api";
import { useApi } from "@/lib/client/use-api";
import type { ArtifactMetadata } from "@/lib/contract/artifact";
import { useChat } from "../chat-context";
import { useDraft } from "../composer/draft";
import type { FindFile } from "./form-fields";

export const MAX_LISTED_FILES = 200;

/** The files that a form knows: the attached ones, the conversation's, and those picked from the library. */
export function useKnownFiles(startingId: unknown) {
  const { conversationId, draft } = useChat();
  const { attachments } = useDraft(draft);
  const [picked, setPicked] = useState<ArtifactMetadata[]>([]);
  const { data, error } = useApi(apiUrl("/api/artifacts", { limit: MAX_LISTED_FILES, conversationId }), {
    keepPreviousData: true,
  });
  const starting = useApi(
    typeof startingId === "string" ? apiUrl("/api/artifacts/{id}/metadata", { id: startingId }) : null,
  ).data;
  const attached = attachments.flatMap(({ artifact }) => artifact ?? []);
  const all = [...attached, ...(data?.artifacts ?? []), ...picked, ...(starting ? [starting] : [])];
  const byId = new Map<unknown, ArtifactMetadata>(all.map((file) => [file.id, file]));
  const find: FindFile = (id) => byId.get(id);
  return {
    attached,
    listed: [...byId.values()],
    isLoaded: Boolean(data),
    error,
    find,
    remember: (files: ArtifactMetadata[]) =>
      setPicked((old) => [...old, ...files.filter(({ id }) => !old.some((file) => file.id === id))]),
  };
}

export const FormFiles = createContext<ReturnType<typeof useKnownFiles> | null>(null);

export function useFormFiles() {
  const files = useContext(FormFiles);
  if (!files) throw new Error("useFormFiles works only inside a command's form.");
  return files;
}
