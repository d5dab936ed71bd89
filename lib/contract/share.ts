import { z } from "zod";
import { artifactMetadataSchema } from "./artifact";

export const shareSchema = z.object({
  id: z.uuid(),
  url: z.string().describe("The public page."),
  downloadUrl: z.string().describe("The bytes."),
  expiresAt: z.string().nullable(),
  createdAt: z.string(),
  createdBy: z.string().describe("An email address."),
  artifact: artifactMetadataSchema.pick({ id: true, fileName: true, contentType: true, kind: true, expiresAt: true }),
});
export type Share = z.infer<typeof shareSchema>;

export const sharePageSchema = z.object({ shares: z.array(shareSchema), nextCursor: z.string().nullable() });
export type SharePage = z.infer<typeof sharePageSchema>;
