import { Share2 } from "lucide-react";
import { lazy, Suspense, useState } from "react";
import { IconButton } from "@/components/ui/button";
import type { ArtifactMetadata } from "@/lib/contract/artifact";

const ShareDialog = lazy(() => import("./share-dialog"));

export function ShareButton({ artifact }: { artifact: ArtifactMetadata }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <IconButton label="Share" onClick={() => setOpen(true)}>
        <Share2 />
      </IconButton>
      <Suspense>{isOpen && <ShareDialog artifact={artifact} onClose={() => setOpen(false)} />}</Suspense>
    </>
  );
}
