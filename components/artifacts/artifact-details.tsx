"use client";

import { Pencil, Trash2 } from "lucide-react";
import Link from "next/link";
import { type ReactNode, Suspense, useContext, useState } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Switch } from "@/components/ui/checkbox";
import { CopyButton } from "@/components/ui/copy-button";
import { updateArtifact } from "@/lib/client/artifacts";
import { formatBytes, formatDateTime } from "@/lib/client/format";
import { useAction } from "@/lib/client/use-action";
import { useAccount } from "@/lib/client/use-api";
import type { ArtifactMetadata } from "@/lib/contract/artifact";
import { DeleteArtifactDialog } from "./delete-artifact-dialog";
import { DetailSection } from "./detail-section";
import { DetailSectionsContext } from "./detail-sections";
import { EditArtifactDialog } from "./edit-artifact-dialog";
import { ExpiryButton } from "./expiry-button";
import { useMay } from "./use-may";

type Props = { artifact: ArtifactMetadata };

const origins = { uploaded: "Uploaded", generated: "Generated", external: "Registered" };

function Fact({ name, children }: { name: string; children: ReactNode }) {
  return (
    <>
      <dt className="text-muted">{name}</dt>
      <dd className="flex min-w-0 items-center justify-between gap-1">{children}</dd>
    </>
  );
}

function CopiedFact({ name, value }: { name: string; value: string }) {
  return (
    <Fact name={name}>
      <code className="truncate text-xs">{value}</code>
      <CopyButton text={value} label={`Copy ${name}`} className="-my-1" />
    </Fact>
  );
}

function Facts({ artifact }: Props) {
  return (
    <dl className="mt-3 grid grid-cols-[auto_1fr] items-center gap-x-4 gap-y-2">
      <Fact name="Type">
        <span className="truncate" title={artifact.contentType}>
          {artifact.contentType}
        </span>
      </Fact>
      <Fact name="Size">{formatBytes(artifact.sizeBytes)}</Fact>
      <Fact name={origins[artifact.origin]}>{formatDateTime(artifact.createdAt)}</Fact>
      {artifact.producerAgentId && (
        <Fact name="By">
          <span className="truncate">{artifact.producerAgentId}</span>
        </Fact>
      )}
      {artifact.conversationId && (
        <Fact name="From">
          <Link href={`/c/${artifact.conversationId}`} className="link">
            Its conversation
          </Link>
        </Fact>
      )}
      {artifact.inOthersProject && <Fact name="Seen by">A project that you are not in</Fact>}
      <CopiedFact name="ID" value={artifact.id} />
      {artifact.sha256 && <CopiedFact name="SHA-256" value={artifact.sha256} />}
    </dl>
  );
}

function Retention({ artifact }: Props) {
  const account = useAccount();
  const pin = useAction((pinned: boolean) => updateArtifact(artifact.id, { pinned }));
  const may = useMay(artifact);
  const mayChange = may(artifact.expiresAt ? "write" : "delete");
  const fate = artifact.expiresAt
    ? `Will be removed on ${formatDateTime(artifact.expiresAt)}.`
    : `Kept until ${may("delete") ? "you delete it" : "it is deleted"}.`;
  return (
    <DetailSection title="Retention" action={mayChange && <ExpiryButton artifact={artifact} />}>
      {(artifact.pinned ? may("delete") : may("write") && account?.allowPinning) ? (
        <Switch label="Pin" hint={fate} checked={artifact.pinned} onChange={(event) => pin.run(event.target.checked)} />
      ) : (
        fate
      )}
    </DetailSection>
  );
}

export default function ArtifactDetails({ artifact, onDeleted }: Props & { onDeleted?(): void }) {
  const detailSections = useContext(DetailSectionsContext);
  const [dialog, setDialog] = useState<"edit" | "delete">();
  const may = useMay(artifact);
  const close = () => setDialog(undefined);
  return (
    <>
      <DetailSection
        title="About"
        action={
          may("write") && (
            <Button size="sm" onClick={() => setDialog("edit")}>
              <Pencil className="size-3" />
              Edit
            </Button>
          )
        }
      >
        <p className="wrap-anywhere font-medium text-sm">{artifact.fileName}</p>
        {artifact.description && (
          <p className="wrap-anywhere mt-1 whitespace-pre-wrap text-muted">{artifact.description}</p>
        )}
        <div className="mt-2 flex flex-wrap gap-1 empty:hidden">
          {artifact.tags.map((tag) => (
            <Badge key={tag} className="wrap-anywhere whitespace-normal">
              {tag}
            </Badge>
          ))}
        </div>
        <Facts artifact={artifact} />
      </DetailSection>
      <Retention artifact={artifact} />
      {detailSections.map((Section, position) => (
        <Suspense key={position}>
          <Section artifact={artifact} />
        </Suspense>
      ))}
      {may("delete") && (
        <div className="p-4">
          <Button size="sm" className="text-danger" onClick={() => setDialog("delete")}>
            <Trash2 className="size-3.5" />
            Delete file
          </Button>
        </div>
      )}
      {dialog === "edit" && <EditArtifactDialog artifact={artifact} onClose={close} />}
      {dialog === "delete" && <DeleteArtifactDialog artifact={artifact} onClose={close} onDeleted={onDeleted} />}
    </>
  );
}
