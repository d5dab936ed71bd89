import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";

const buckets = [0.005, 0.025, 0.1, 0.25, 1, 2.5, 10, 60, 600];

/** This process's figures for Prometheus. No label names a person or a file. */
export function createMetrics() {
  const registry = new Registry();
  const registers = [registry];
  collectDefaultMetrics({ register: registry });
  return {
    registry,
    requestSeconds: new Histogram({
      name: "vitrine_request_seconds",
      help: "API requests, to the end of the response",
      labelNames: ["method", "route", "status"],
      buckets,
      registers,
    }),
    toolSeconds: new Histogram({
      name: "vitrine_tool_seconds",
      help: "Tool calls",
      labelNames: ["tool", "outcome"],
      buckets,
      registers,
    }),
    replies: new Counter({
      name: "vitrine_replies_total",
      help: "Replies that have ended",
      labelNames: ["status"],
      registers,
    }),
    repliesUnderWay: new Gauge({ name: "vitrine_replies_under_way", help: "Replies being written", registers }),
    queuedJobs: new Gauge({
      name: "vitrine_queued_jobs",
      help: "Jobs waiting, in the whole installation",
      labelNames: ["queue"],
      registers,
    }),
  };
}

export type Metrics = ReturnType<typeof createMetrics>;
