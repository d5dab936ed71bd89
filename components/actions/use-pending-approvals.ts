import { useApi } from "@/lib/client/use-api";
import type { Action } from "@/lib/contract/action";

export function usePendingApprovals() {
  return useApi<{ actions: Action[]; nextCursor: string | null }>("/api/actions?status=awaiting_approval", {
    refreshInterval: 15_000,
  });
}
