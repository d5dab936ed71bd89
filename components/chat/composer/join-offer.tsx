import { Combine } from "lucide-react";
import { toast } from "sonner";
import { Button } from "@/components/ui/button";
import { api } from "@/lib/client/api";
import { refreshArtifacts } from "@/lib/client/artifacts";
import { useAction } from "@/lib/client/use-action";
import { describeMissingPieces, groupPieces } from "@/lib/contract/exodus-pieces";
import { useChat } from "../chat-context";
import type { Attachment } from "./draft";

function Offer({ result, pieces }: { result: string; pieces: Attachment[] }) {
  const { draft, conversationId } = useChat();
  const missing = describeMissingPieces(pieces.map(({ fileName }) => fileName));
  const artifactIds = pieces.flatMap(({ artifact }) => artifact?.id ?? []);
  const join = useAction(async () => {
    const params = { name: "join_results", conversationId };
    const { artifacts = [], notes } = await api("POST /api/tools/{name}", { params, json: { artifactIds } });
    // The pieces leave the message, and stay in the library as what the whole was made from.
    for (const { key, fileName } of pieces) draft.remove({ key, fileName });
    for (const artifact of artifacts) draft.ask(artifact, "");
    if (Array.isArray(notes) && notes.length > 0) toast.warning(notes.join(" "), { duration: 20_000 });
    await refreshArtifacts();
  });
  return (
    <div className="mx-3 mt-2 flex items-center gap-3 rounded-xl bg-sunken py-1.5 pr-1.5 pl-3 text-[0.8125rem]">
      <p role="status" className="wrap-anywhere flex-1 py-1">
        These {pieces.length} files are pieces of {result}. {missing}
      </p>
      {!missing && (
        <Button size="sm" busy={join.busy} disabled={artifactIds.length < pieces.length} onClick={() => join.run()}>
          {!join.busy && <Combine />}
          Join them
        </Button>
      )}
    </div>
  );
}

/** Offers to make one file of a result that a solver wrote in pieces, or says which of them is missing. */
export function JoinOffer({ attachments }: { attachments: Attachment[] }) {
  return [...groupPieces(attachments)].map(([result, pieces]) => (
    <Offer key={result} result={result} pieces={pieces} />
  ));
}
