import type { Metadata } from "next";
import { describeArtifact } from "@/components/artifacts/describe-artifact";
import { SharedFile } from "@/components/artifacts/sharing/shared-file";
import { apiUrl } from "@/lib/client/api";
import { formatOf } from "@/lib/contract/format-of";
import { load, Preload } from "@/lib/next/load";

type Props = { params: Promise<{ token: string }> };

const sharedUrl = (token: string) => apiUrl("/api/shared", { token });
const loadShared = (token: string) => load(sharedUrl(token), [400, 401, 403, 404, 410]);

/** What a messenger or a social network shows beside the link. The picture's address ends when the link does. */
export async function generateMetadata({ params }: Props): Promise<Metadata> {
  const { token } = await params;
  const artifact = await loadShared(token);
  if (!artifact) return {};
  const { id, fileName: title, url } = artifact;
  const description = describeArtifact(artifact);
  const picture = formatOf(artifact)?.hasThumbnail
    ? apiUrl("/api/artifacts/{id}/views/thumbnail", { id, token })
    : "/icons/icon-512.png";
  const images = [{ url: new URL(picture, url), alt: title }];
  return { title, description, openGraph: { title, description, siteName: "Vitrine", type: "website", images } };
}

export default async function SharePage({ params }: Props) {
  const { token } = await params;
  await loadShared(token);
  return (
    <Preload urls={[sharedUrl(token)]}>
      <SharedFile />
    </Preload>
  );
}
