import { z } from "zod";
import { artifactMetadataSchema } from "./artifact";
import { MAX_BULK_FILES } from "./limits";

const lineageNodeSchema = artifactMetadataSchema
  .pick({
    id: true,
    fileName: true,
    contentType: true,
    kind: true,
    origin: true,
    producerAgentId: true,
    version: true,
    state: true,
  })
  .extend({ generation: z.number().describe("0 for the file asked about, below for sources, above for results.") });
export type LineageNode = z.infer<typeof lineageNodeSchema>;

export const lineageSchema = z.object({
  nodes: z.array(lineageNodeSchema),
  edges: z.array(z.object({ from: z.uuid(), to: z.uuid() })),
  truncated: z.boolean().describe("There are more relatives; ask about one of the nodes to see them."),
});
export type Lineage = z.infer<typeof lineageSchema>;

export const bulkIdsSchema = z.array(z.uuid()).min(1).max(MAX_BULK_FILES);

export const bulkChangeSchema = z.object({
  action: z
    .enum(["pin", "unpin", "delete", "restore", "purge"])
    .describe("`delete` moves to the bin; `purge` deletes for good."),
  ids: bulkIdsSchema,
  withEarlierVersions: z.boolean().optional().describe("`delete` takes each file's earlier versions too."),
});
export type BulkChange = z.infer<typeof bulkChangeSchema>;
export type BulkAction = BulkChange["action"];

export const bulkResultSchema = z.object({
  done: z.array(z.uuid()),
  failed: z.array(z.object({ id: z.uuid(), error: z.object({ code: z.string(), message: z.string() }) })),
});
export type BulkResult = z.infer<typeof bulkResultSchema>;

export const expiringFilesSchema = z.object({
  files: z
    .array(z.object({ id: z.uuid(), fileName: z.string(), version: z.number(), expiresAt: z.string() }))
    .describe("The first 1,000, soonest first."),
  total: z.number(),
});
export type ExpiringFiles = z.infer<typeof expiringFilesSchema>;
