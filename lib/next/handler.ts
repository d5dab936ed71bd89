import { connection } from "next/server";
import type { Endpoint } from "@/lib/client/endpoints";
import { askServer } from "./bridge";

/**
 * The route handler for one route of `lib/api/routes`, which authenticates, validates and answers the request.
 * The route reads the server's own request and not Next's copy, which has no address of the client and no socket on
 * which to notice a stalled body.
 */
export function handler(endpoint: Endpoint | "GET /api/artifacts/{id}/views/{name}") {
  return async () => {
    await connection();
    return askServer("api", endpoint);
  };
}
