import { useApi } from "./use-api";

export const useProjects = ({ enabled = true } = {}) => useApi(enabled ? "/api/projects" : null);
