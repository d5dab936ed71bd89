import { api } from "@/lib/client/api";
import { refresh, useApi } from "@/lib/client/use-api";
import type { ConnectionChange } from "@/lib/contract/connection";

export const useConnections = () => useApi("/api/connections");

/** Connections decide which tools are on offer. */
export async function refreshConnections() {
  await Promise.all([refresh("/api/connections"), refresh("/api/tools")]);
}

export async function changeConnection(id: string, json: ConnectionChange) {
  await api("PATCH /api/connections/{id}", { params: { id }, json });
  await refreshConnections();
}
