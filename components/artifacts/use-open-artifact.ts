import { useRouter } from "next/navigation";
import { useViewerHost } from "@/components/viewers/viewer-host";

/** Shows another artifact where this one is. */
export function useOpenArtifact() {
  const router = useRouter();
  return useViewerHost().open ?? ((id: string) => router.push(`/artifacts/${id}`));
}
