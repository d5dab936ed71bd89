import { ProjectList } from "@/components/projects/project-list";
import { Preload } from "@/lib/next/load";

export const metadata = { title: "Projects" };

export default function ProjectsPage() {
  return (
    <Preload urls={["/api/projects"]}>
      <ProjectList />
    </Preload>
  );
}
