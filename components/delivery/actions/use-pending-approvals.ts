import { apiUrl } from "@/lib/client/api";
import { useApi } from "@/lib/client/use-api";

export const PENDING_PATH = apiUrl("/api/actions", { status: "awaiting_approval" });

export const usePendingApprovals = () => useApi(PENDING_PATH, { refreshInterval: 15_000 });
