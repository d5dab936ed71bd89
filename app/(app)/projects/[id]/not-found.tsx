export { ProjectNotFound as default } from "@/components/projects/project-page";

export const metadata = { title: "Project not found" };
