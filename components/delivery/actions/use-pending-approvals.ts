import { useApi } from "@/lib/client/use-api";
import type { Action } from "@/lib/contract/action";

export const PENDING_PATH = "/api/actions?status=awaiting_approval";

export const usePendingApprovals = () =>
  useApi<{ actions: Action[]; nextCursor: string | null }>(PENDING_PATH, { refreshInterval: 15_000 });
