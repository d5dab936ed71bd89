import { authenticate } from "@/lib/auth/authenticate";
import { requireScope } from "@/lib/auth/principal";
import { hashToken } from "@/lib/platform/secrets";
import { route } from "../route";

export const metricsRoute = route({
  method: "GET",
  path: "/api/metrics",
  summary: "Get this process's Prometheus metrics, with Metrics__Key or an admin's key as the bearer token",
  access: "public",
  produces: ["text/plain"],
  async handle({ services, request }) {
    const { config, jobs, metrics } = services;
    // Hashes are compared, so that the time taken says nothing about the key.
    const given = hashToken(request.headers.get("authorization") ?? "");
    const isScraper = config.Metrics__Key && given === hashToken(`Bearer ${config.Metrics__Key}`);
    if (!isScraper) requireScope(await authenticate(services, request), "admin");

    // The process's own figures matter most while the database is away.
    for (const { name, queuedCount } of await jobs.getQueues().catch(() => []))
      metrics.queuedJobs.set({ queue: name }, queuedCount);
    return new Response(await metrics.registry.metrics(), {
      headers: { "Content-Type": metrics.registry.contentType },
    });
  },
});
