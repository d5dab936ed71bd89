import { useState } from "react";
import { toast } from "sonner";
import { errorMessage } from "@/lib/client/api";
import { updateArtifact } from "@/lib/client/artifacts";
import { useViewerHost } from "@/lib/client/viewer-host";
import type { ArtifactMetadata } from "@/lib/contract/artifact";
import type { Reading } from "@/lib/contract/reading";

/** How a file is read here. A choice shows at once, and is kept with the file if this person may change it. */
export function useReading({ id, reading: stored }: ArtifactMetadata) {
  const { isPublic } = useViewerHost();
  const storedKey = JSON.stringify(stored);
  const [chosen, setChosen] = useState<{ over: string; reading: Reading }>();
  if (chosen && chosen.over !== storedKey) setChosen(undefined);
  const reading = chosen?.reading ?? stored;

  function choose(changes: Reading) {
    const next = { ...reading, ...changes };
    setChosen({ over: storedKey, reading: next });
    if (isPublic) return;
    updateArtifact(id, { reading: next }).catch((error) =>
      toast(`Your choice holds only while this is open. ${errorMessage(error)}`),
    );
  }
  return { reading, key: [reading.encoding, reading.decimalMark, reading.dateOrder].join(), choose };
}
