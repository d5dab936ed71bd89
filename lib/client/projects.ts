import type { Project } from "@/lib/contract/project";
import { useApi } from "./use-api";

export const useProjects = ({ enabled = true } = {}) =>
  useApi<{ projects: Project[] }>(enabled ? "/api/projects" : null);
