"use client";

import { Pin } from "lucide-react";
import { IconButton } from "@/components/ui/button";
import { updateArtifact } from "@/lib/client/artifacts";
import { useAction } from "@/lib/client/use-action";
import { useAccount } from "@/lib/client/use-api";
import type { ArtifactMetadata } from "@/lib/contract/artifact";
import { useMay } from "./use-may";

type Props = { artifact: ArtifactMetadata; size?: "sm" | "md" };

export function PinButton({ artifact, size }: Props) {
  const account = useAccount();
  const toggle = useAction(() => updateArtifact(artifact.id, { pinned: !artifact.pinned }));
  const may = useMay(artifact);
  if (artifact.pinned ? !may("delete") : !may("write") || !account?.allowPinning) return null;
  return (
    <IconButton size={size} label={`${artifact.pinned ? "Unpin" : "Pin"} ${artifact.fileName}`} onClick={toggle.run}>
      <Pin className={artifact.pinned ? "fill-current text-accent" : undefined} />
    </IconButton>
  );
}
