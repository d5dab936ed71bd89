import { ProjectPage } from "@/components/projects/project-page";
import { apiUrl } from "@/lib/client/api";
import { LIBRARY_PAGE_SIZE } from "@/lib/client/page-sizes";
import { load, Preload } from "@/lib/next/load";

type Props = { params: Promise<{ id: string }>; searchParams: Promise<{ view?: string }> };

const projectUrl = (id: string) => apiUrl("/api/projects/{id}", { id });

export async function generateMetadata({ params }: Props) {
  return { title: (await load(projectUrl((await params).id)))?.name };
}

export default async function Page({ params, searchParams }: Props) {
  const { id } = await params;
  const { view = "conversations" } = await searchParams;
  await load(projectUrl(id));
  const urls = [
    projectUrl(id),
    view === "conversations" && apiUrl("/api/conversations", { projectId: id }),
    view === "files" && apiUrl("/api/artifacts", { projectId: id, newestOnly: true, limit: LIBRARY_PAGE_SIZE }),
    view === "members" && apiUrl("/api/projects/{id}/members", { id }),
  ];
  return (
    <Preload urls={urls}>
      <ProjectPage />
    </Preload>
  );
}
