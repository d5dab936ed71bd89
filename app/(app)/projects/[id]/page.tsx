import { ProjectPage } from "@/components/projects/project-page";

export default function Page() {
  return <ProjectPage />;
}
