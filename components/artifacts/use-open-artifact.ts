import { useRouter } from "next/navigation";
import { useViewerHost } from "@/lib/client/viewer-host";

/** Shows another artifact where this one is. */
export function useOpenArtifact() {
  const router = useRouter();
  return useViewerHost().open ?? ((id: string) => router.push(`/artifacts/${id}`));
}
