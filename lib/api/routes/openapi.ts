import { z } from "zod";
import { describeApi } from "../describe-api";
import { type Route, route } from "../route";

export function openApiRoute(groups: () => Record<string, Route[]>) {
  let document: ReturnType<typeof describeApi> | undefined;
  return route({
    method: "GET",
    path: "/api/openapi.json",
    summary: "Get this document",
    access: "public",
    response: z.record(z.string(), z.unknown()),
    handle({ services }) {
      document ??= describeApi(groups());
      return { ...document, servers: [{ url: services.baseUrl }] };
    },
  });
}
