import { ArtifactPage } from "@/components/artifacts/artifact-page";
import { apiUrl } from "@/lib/client/api";
import { load, Preload } from "@/lib/next/load";

type Props = { params: Promise<{ id: string }> };

const metadataUrl = (id: string) => apiUrl("/api/artifacts/{id}/metadata", { id });

export async function generateMetadata({ params }: Props) {
  return { title: (await load(metadataUrl((await params).id)))?.fileName };
}

export default async function Page({ params }: Props) {
  const { id } = await params;
  await load(metadataUrl(id));
  return (
    <Preload urls={[metadataUrl(id), apiUrl("/api/artifacts/{id}/versions", { id })]}>
      <ArtifactPage id={id} />
    </Preload>
  );
}
