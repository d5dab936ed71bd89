import type { Project } from "@/lib/contract/project";
import { useApi } from "./use-api";

export const useProjects = () => useApi<{ projects: Project[] }>("/api/projects");
