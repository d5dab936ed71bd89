import { FileText } from "lucide-react";
import { useRouter } from "next/navigation";
import { HoverCard } from "radix-ui";
import { type MouseEvent, type ReactNode, useState } from "react";
import { Spinner } from "@/components/ui/spinner";
import { apiUrl, errorMessage, getJson } from "@/lib/client/api";
import { showPlace } from "@/lib/client/cited-place";
import { useApi } from "@/lib/client/use-api";
import { useViewerHost } from "@/lib/client/viewer-host";
import type { Citation } from "@/lib/contract/citation";
import type { MarkedPassage } from "@/lib/contract/search";
import { MarkedText } from "./marked-text";

const CLAIM_CHARACTERS = 240;

/**
 * `claim` is the text up to and with the citation, by which the server picks the passage. A chip that stands
 * beside its `passage` has no need to ask for it or to show it.
 */
type Props = Citation & { label: string; claim?: string; passage?: MarkedPassage; children: ReactNode };

const passageUrl = ({ id, page, claim = "" }: Props) =>
  apiUrl("/api/artifacts/{id}/passage", { id, page, claim: claim.slice(-CLAIM_CHARACTERS).toWellFormed() });

function CitedPassage(props: Props) {
  const { data, error } = useApi(passageUrl(props));
  if (error) return <p className="text-muted">{errorMessage(error)}</p>;
  if (!data) return <Spinner className="text-muted" />;
  const page = data.passage ? data.passage.page : props.page;
  return (
    <>
      <p className="mb-1.5 flex gap-2 font-medium">
        <span className="truncate">{data.fileName}</span>
        {page && <span className="ml-auto shrink-0 font-normal text-muted">Page {page}</span>}
      </p>
      <p dir="auto" className="wrap-anywhere line-clamp-10 text-muted">
        {data.passage ? (
          <MarkedText passage={data.passage} lead={160} />
        ) : (
          "No passage was found there. Check the file."
        )}
      </p>
    </>
  );
}

/** Shows its passage under the pointer or the focus, and opens the file there. */
export function CitationChip(props: Props) {
  const { id, page, label, passage, children } = props;
  const { open, isPublic } = useViewerHost();
  const router = useRouter();
  // Once the file is open, the card would only cover the lines below. Opening it also slides chips under a resting pointer.
  const [card, setCard] = useState<"unasked" | "asked" | "chosen">("unasked");
  const ask = () => setCard((now) => (now === "unasked" ? "asked" : now));
  const leave = () => setCard((now) => (now === "chosen" ? "unasked" : now));

  async function openAtPassage(event: MouseEvent) {
    if (event.metaKey || event.ctrlKey) return;
    event.preventDefault();
    setCard("chosen");
    const found = isPublic || passage ? undefined : await getJson(passageUrl(props)).catch(() => undefined);
    showPlace({ artifactId: id, page, ...(passage ?? found?.passage) });
    if (open) open(id);
    else router.push(`/artifacts/${id}`);
  }

  const content = (
    <>
      <FileText className="mr-1 inline size-3 align-[-0.1em]" />
      {children}
      {page && !new RegExp(`\\b(p|pp|page|slide|s)\\.? ?${page}\\b`, "i").test(label) && (
        <span className="whitespace-nowrap">{`${label && " · "}p. ${page}`}</span>
      )}
    </>
  );
  const look = "rounded-md bg-accent-soft box-decoration-clone px-1.5 py-0.5 text-[0.85em] text-accent";
  if (isPublic && !open) return <span className={look}>{content}</span>;
  const chip = (
    <a
      href={`/artifacts/${id}${page ? `#page=${page}` : ""}`}
      data-citation
      className={`${look} hover:underline`}
      onClick={openAtPassage}
    >
      {content}
    </a>
  );
  if (isPublic || passage) return chip;
  return (
    <HoverCard.Root openDelay={200} closeDelay={100} onOpenChange={(isOpen) => isOpen || setCard("unasked")}>
      <HoverCard.Trigger asChild onPointerMove={ask} onFocus={ask} onPointerLeave={leave} onBlur={leave}>
        {chip}
      </HoverCard.Trigger>
      {card === "asked" && (
        <HoverCard.Portal>
          <HoverCard.Content
            role="tooltip"
            sideOffset={6}
            collisionPadding={8}
            className="floating w-96 max-w-[calc(100vw-1rem)] p-3 text-[0.8125rem]"
          >
            <CitedPassage {...props} />
          </HoverCard.Content>
        </HoverCard.Portal>
      )}
    </HoverCard.Root>
  );
}
