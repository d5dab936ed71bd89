import { ArtifactIcon } from "@/components/artifacts/artifact-icon";
import { describeArtifact } from "@/components/artifacts/describe-artifact";
import { apiUrl } from "@/lib/client/api";
import { formatDate } from "@/lib/client/format";
import { useAccount, useApi } from "@/lib/client/use-api";
import { useDebounced } from "@/lib/client/use-debounced";
import { useChat } from "../chat-context";
import { findFileMention } from "./file-mention";
import type { Choice } from "./suggestion-list";

const MAX_SHOWN = 20;

const folded = (text: string) => text.normalize().toLowerCase();

/** The library's files whose names hold what is typed after `#`. Choosing one attaches it. */
export function useFileChoices(text: string): Choice[] {
  const { draft } = useChat();
  const { textarea } = draft;
  const hasFiles = useAccount()?.artifactsEnabled;
  const mention = hasFiles
    ? findFileMention(text, textarea?.value === text ? textarea.selectionStart : text.length)
    : undefined;
  const name = useDebounced(mention?.typed ?? "");
  const { data } = useApi(mention ? apiUrl("/api/artifacts", { name, newestOnly: true, limit: MAX_SHOWN }) : null, {
    keepPreviousData: true,
  });
  if (!mention || !data) return [];
  // The answer may be to an earlier keystroke.
  const named = data.artifacts.filter(({ fileName }) => folded(fileName).includes(folded(mention.typed)));
  return named.map((artifact) => ({
    key: artifact.id,
    icon: <ArtifactIcon artifact={artifact} className="size-6 rounded-md [&_svg]:size-3.5" />,
    label: artifact.fileName,
    hint: `${describeArtifact(artifact)} · ${formatDate(artifact.createdAt)}`,
    choose() {
      draft.setText(mention.complete(artifact.fileName));
      draft.ask(artifact, "");
    },
  }));
}
