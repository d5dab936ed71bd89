import { toast } from "sonner";
import { formatBytes } from "@/lib/client/format";
import { useAccount } from "@/lib/client/use-api";
import { useChat } from "../chat-context";
import type { Place } from "./draft";

/** Uploads files into the draft. Undefined where files cannot be added. */
export function useAddFiles(place: Place) {
  const { draft, canWrite } = useChat();
  const account = useAccount();
  if (!canWrite || account?.artifactsEnabled === false) return undefined;
  return (files: Iterable<File>) => {
    for (const file of files) {
      if (account && file.size > account.maxSizeBytes) {
        toast.error(`${file.name} is over the limit of ${formatBytes(account.maxSizeBytes)} for one file.`);
      } else draft.upload(file, place);
    }
    draft.focus();
  };
}
